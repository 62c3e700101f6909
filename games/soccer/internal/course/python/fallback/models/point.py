"""A place on the pitch."""

from frontier_extras import Point as Point
