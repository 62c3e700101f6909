"""Stands in for SnakePVP's module of colour functions."""

import random as random

from frontier_colors import hue_color as hue_color
from frontier_colors import interpolate_color as interpolate_color
from frontier_colors import string_hash_color as string_hash_color
