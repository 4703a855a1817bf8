"""Local models: loading, device choice and batching."""

from corrobora.models.registry import Models

__all__ = ["Models"]
