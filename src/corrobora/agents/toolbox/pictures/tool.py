"""The tool itself, which loads nothing of the `images` extra until an article has a picture."""

from typing import TYPE_CHECKING

from corrobora.agents.decide import Decision
from corrobora.agents.inquiry import Inquiry
from corrobora.agents.toolbox.protocol import Additions
from corrobora.budget import note
from corrobora.documents import Document
from corrobora.errors import CheckError, UsageError
from corrobora.models import Models
from corrobora.models.llm import LLM
from corrobora.settings import Settings
from corrobora.tools.images import NEEDS_EXTRA, can_check_pictures

if TYPE_CHECKING:
    from corrobora.agents.toolbox.pictures.desk import PictureDesk


class PictureTool:
    name = "pictures"

    def __init__(self, settings: Settings, models: Models, llm: LLM | None) -> None:
        if settings.tools.reverse_search and not settings.tools.vision_key:
            raise UsageError("tools.reverse_search needs a Google Cloud key in tools.vision_key.")
        self._settings, self._models = settings, models
        self._llm = llm if settings.tools.llm_sees_pictures else None
        self._desk: PictureDesk | None = None

    async def find(self, article: Document) -> Additions:
        if not article.pictures:
            return Additions()
        if not can_check_pictures():
            note(f"The article's pictures were not checked. {NEEDS_EXTRA}")
            return Additions()
        claims = await self._opened().claims_of(article)
        return Additions([claim.model_copy(update={"tool": self.name}) for claim in claims])

    async def check(self, inquiry: Inquiry) -> Decision | None:
        if inquiry.claim.tool != self.name or inquiry.screen.article is None:
            return None
        if not can_check_pictures():
            raise CheckError(NEEDS_EXTRA)
        return await self._opened().check(inquiry, inquiry.screen.article)

    async def aclose(self) -> None:
        desk, self._desk = self._desk, None
        if desk:
            await desk.aclose()

    def _opened(self) -> "PictureDesk":
        from corrobora.agents.toolbox.pictures.desk import PictureDesk

        self._desk = self._desk or PictureDesk(self._settings, self._models, self._llm)
        return self._desk
