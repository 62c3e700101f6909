"""Frontier's stand-in for the package that the course's agents import."""
