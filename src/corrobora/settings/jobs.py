"""Where jobs are kept, and how workers look after them."""

from pydantic import BaseModel, ConfigDict, Field, SecretStr


class JobSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, hide_input_in_errors=True, allow_inf_nan=False)

    database: SecretStr | None = None
    """`postgresql://user:password@host/name` or `sqlite:///path`; by default a file in the data folder."""
    articles_at_once: int = Field(8, ge=1)
    """For each worker. The value of the worker that started last holds for all."""
    dead_after_seconds: float = Field(30.0, ge=3)
    """A worker that is silent for this long loses its articles to the others."""
    retry_seconds: float = Field(15.0, gt=0)
    """The first pause after a rate limit or an outage. Each further one is twice as long."""
    watch_seconds: float = Field(300.0, gt=0)
    """How often a job reads the feeds and folders that it watches."""
