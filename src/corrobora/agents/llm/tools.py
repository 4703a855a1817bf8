"""Hand a claim to the tool that the LLM chose for it."""

from copy import copy
from dataclasses import replace

from corrobora.agents.decide import Decision
from corrobora.agents.inquiry import Inquiry
from corrobora.agents.toolbox import Toolbox

CHOSEN = "chosen:"
"""Before a tool's name in `Claim.tool`, when the tool did not find the claim itself."""


class LLMToolbox(Toolbox):
    async def check(self, inquiry: Inquiry) -> Decision | None:
        """The tool reads a chosen claim as one that stands alone. If it cannot, the search goes on."""
        tool = inquiry.claim.tool
        if tool and tool.startswith(CHOSEN):
            claim = inquiry.claim.model_copy(update={"tool": tool.removeprefix(CHOSEN)})
            inquiry = replace(inquiry, claim=claim, screen=copy(inquiry.screen))
            inquiry.screen.article = None
        return await super().check(inquiry)
