"""The LLM client: typed questions, shared calls, a cache and a budget."""

from corrobora.models.llm.chat import Image
from corrobora.models.llm.client import LLM

__all__ = ["LLM", "Image"]
