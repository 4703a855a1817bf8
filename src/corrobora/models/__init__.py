"""Local models: loading, device choice and batching."""
