"""Stands in for the names in MLGame's snake that need no pygame."""
