"""Stands in for the little that agents import from MLGame, where no copy of it is at hand."""
