"""Read a text's Python functions and what it says of them. Nothing here runs any code."""
