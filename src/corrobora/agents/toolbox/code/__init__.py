"""Check Python functions by running them."""

from corrobora.agents.toolbox.code.tool import CodeTool

__all__ = ["CodeTool"]
