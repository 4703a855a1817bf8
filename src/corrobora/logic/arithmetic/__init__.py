"""Check the sums that a text itself states, with exact fractions and no model."""
