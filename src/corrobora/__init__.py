"""Corrobora gives each claim in an article a verdict with exact quotes."""
