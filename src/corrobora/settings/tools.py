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
    llm_sees_pictures: bool = True
    """Whether the LLM that the user named is sent the pictures. Turn it off for a model without vision."""
    reverse_search: Literal["google-vision"] | None = None
    """The service to which pictures are uploaded, to find the web pages that show them."""
    vision_key: Key = None
    """For Google Cloud Vision. The key alone uploads nothing: see `reverse_search`."""

    crossref_url: Url = "https://api.crossref.org/works"
    openalex_url: Url = "https://api.openalex.org/works"
    arxiv_url: Url = "https://export.arxiv.org/api/query"
    vision_url: Url = "https://vision.googleapis.com/v1/images:annotate"
