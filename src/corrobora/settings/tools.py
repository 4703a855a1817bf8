"""The catalogues that citations are looked up in, and how pictures are checked."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

from corrobora.settings.web import Key, Url

CatalogueName = Literal["crossref", "openalex", "arxiv"]


class ToolSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, hide_input_in_errors=True)

    catalogues: tuple[CatalogueName, ...] = ("crossref", "openalex", "arxiv")
    """Asked in this order, and only when the web is allowed."""
    openalex_key: Key = None
    """Free. Without it OpenAlex allows about 100 searches a day."""
    vision_key: Key = None
    """For Google Cloud Vision. The key alone uploads nothing: see `reverse_search`."""
    reverse_search: Literal["google-vision"] | None = None
    """The service to which pictures are uploaded, to find the web pages that show them."""

    crossref_url: Url = "https://api.crossref.org/works"
    openalex_url: Url = "https://api.openalex.org/works"
    arxiv_url: Url = "https://export.arxiv.org/api/query"
    wayback_url: Url = "https://archive.org/wayback/available"
    vision_url: Url = "https://vision.googleapis.com/v1/images:annotate"
