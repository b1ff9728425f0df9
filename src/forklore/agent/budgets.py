"""How many characters recall prints."""

BUDGET = 8000
LEAST_BUDGET = 100  # the time, and how much is left out
DROPPED_BUDGET = 3 * BUDGET
