"""Tools for claims that a search of text cannot settle."""

from corrobora.agents.decide import Decision
from corrobora.agents.inquiry import Inquiry
from corrobora.models import Models
from corrobora.settings import Settings


class Toolbox:
    def __init__(self, settings: Settings, models: Models) -> None:
        self._settings, self._models = settings, models

    async def check(self, inquiry: Inquiry) -> Decision | None:
        """None when no tool settles the claim."""
        return None

    async def aclose(self) -> None:
        pass
