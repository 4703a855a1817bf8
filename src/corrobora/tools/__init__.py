"""The outside world: files, indexes and the web."""
