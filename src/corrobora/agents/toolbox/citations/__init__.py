"""References: whether the work exists as cited, and whether it says what it is cited for."""

from corrobora.agents.toolbox.citations.tool import CitationTool

__all__ = ["CitationTool"]
