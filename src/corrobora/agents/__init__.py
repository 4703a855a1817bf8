"""One step of a check per module, callable without a graph."""
