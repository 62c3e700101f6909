"""The referee imports this package and takes its Player."""

from .player import Player

__all__ = ["Player"]
