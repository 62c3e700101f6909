"""Stands in for the module in which SnakePVP has the class World."""

from snake_types import *
