"""Which local models run, and where."""

from typing import Literal

from pydantic import BaseModel, ConfigDict


class ModelSettings(BaseModel):
    """Each model is a Hugging Face name or a local folder."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    nli: str = "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"
    reranker: str = "cross-encoder/ms-marco-MiniLM-L6-v2"
    embedder: str = "sentence-transformers/all-MiniLM-L6-v2"
    answerer: str = "distilbert/distilbert-base-cased-distilled-squad"
    device: Literal["auto", "cpu", "cuda", "mps"] = "auto"
    precision: Literal["auto", "float32", "bfloat16", "float16"] = "auto"
