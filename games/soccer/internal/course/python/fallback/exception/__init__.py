"""Stands in for the engine's exceptions."""

from frontier_extras import DecisionException as DecisionException
