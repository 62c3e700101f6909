"""Stands in for what players import from the course's referee."""
