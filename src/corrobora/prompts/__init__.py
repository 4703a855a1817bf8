"""One template for each LLM step, with the types of what goes in and what must come back."""

from corrobora.prompts.templates import Prompt, Templates

__all__ = ["Prompt", "Templates"]
