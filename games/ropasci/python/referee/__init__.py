"""Stands in for the little that players import from the course's referee."""
