"""Where jobs are kept, and how workers look after them."""

from pydantic import BaseModel, ConfigDict, Field, SecretStr


class JobSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, hide_input_in_errors=True)

    database: SecretStr | None = None
    """`postgresql://user:password@host/name` or `sqlite:///path`; by default a file in the data folder."""
    dead_after_seconds: float = Field(30.0, ge=1)
    """A worker that is silent for this long loses its articles to the others."""
    retry_seconds: float = Field(60.0, gt=0)
    """The first pause before a claim that met a rate limit or an outage is tried again."""
    watch_seconds: float = Field(300.0, gt=0)
    """How often watched feeds and folders are read."""
