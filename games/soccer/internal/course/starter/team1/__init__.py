"""A package, so that the team can have more modules: `from team1 import helpers`."""
