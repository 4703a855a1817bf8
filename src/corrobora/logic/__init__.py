"""Pure code with no model, file or network."""
