"""Where and how the web is searched."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, HttpUrl, SecretStr

ProviderName = Literal["wikipedia", "duckduckgo", "factcheck", "searxng", "brave", "serper"]
Url = Annotated[str, AfterValidator(lambda url: str(HttpUrl(url)))]


def _fit_for_a_header(key: SecretStr | None) -> SecretStr | None:
    text = key.get_secret_value().strip() if key else ""
    if not (text.isascii() and text.isprintable()):
        raise ValueError("a key holds only printable ASCII characters; copy it again")
    return SecretStr(text) if text else None


Key = Annotated[SecretStr | None, AfterValidator(_fit_for_a_header)]


class WebSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, hide_input_in_errors=True)

    providers: tuple[ProviderName, ...] | None = None
    """By default Wikipedia and DuckDuckGo, and earlier fact-checks when `factcheck_key` is set."""
    contact: str | None = Field(None, pattern=r"^[ -~]+$")
    """An e-mail address or URL, sent in the User-Agent. Wikipedia allows 20 times the requests with it."""

    factcheck_key: Key = None
    brave_key: Key = None
    serper_key: Key = None

    wikipedia_url: Url = "https://en.wikipedia.org/w/api.php"
    duckduckgo_url: Url = "https://html.duckduckgo.com/html/"
    factcheck_url: Url = "https://factchecktools.googleapis.com/v1alpha1/claims:search"
    searxng_url: Url | None = None
    """The instance's address, without `/search`."""
    brave_url: Url = "https://api.search.brave.com/res/v1/web/search"
    serper_url: Url = "https://google.serper.dev/search"
    wayback_url: Url = "https://archive.org/wayback/available"

    results: int = Field(3, ge=1, le=20)
    """Pages read for each query and provider."""
    pace: float = Field(1.0, ge=0)
    """Multiplies the pauses between requests: 2 is half as fast. A server's Retry-After is always kept."""
    timeout_seconds: float = Field(20.0, gt=0)
    cache_hours: float = Field(24.0, ge=0)
    """How long results and pages are reused; 0 stores nothing."""
    private_hosts: tuple[str, ...] = ()
    """Private hosts that links and search results may reach, each as `host` or `host:port`."""
