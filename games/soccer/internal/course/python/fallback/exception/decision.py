"""The exception for a decision against the rules."""

from frontier_extras import DecisionException as DecisionException
