"""Stands in for the one of the engine's models that needs no pygame."""

from frontier_extras import Point as Point
