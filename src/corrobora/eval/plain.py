"""The baseline: what the usual packages give when they are used as their docs show."""

from collections.abc import Sequence

import numpy as np
import torch

from corrobora.documents import Document
from corrobora.logic.segments import segment
from corrobora.models.hub import model_folder
from corrobora.progress import ignore_progress
from corrobora.results import Verdict
from corrobora.settings import ModelSettings

_SENTENCES = 3
_NEAREST = 5


class PlainPipeline:
    """Passages of three sentences in a flat vector index; the five nearest go through the NLI model in
    float32, one batch a claim; the strongest entailment or contradiction above 0.5 decides."""

    def __init__(self, settings: ModelSettings) -> None:
        from sentence_transformers import SentenceTransformer
        from transformers import AutoModelForSequenceClassification, AutoTokenizer
        from transformers.utils import logging

        logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        self._embedder = SentenceTransformer(str(model_folder(settings.embedder, ignore_progress)))
        folder = model_folder(settings.nli, ignore_progress)
        self._tokenizer = AutoTokenizer.from_pretrained(folder)
        self._model = AutoModelForSequenceClassification.from_pretrained(folder, dtype=torch.float32)
        self._model.to(self._embedder.device).eval()
        columns = {label.lower(): column for label, column in self._model.config.label2id.items()}
        self._columns = [columns["entailment"], columns["contradiction"]]
        self._passages: list[str] = []
        self._vectors = np.empty((0, 0))

    def index(self, documents: Sequence[Document]) -> None:
        self._passages = []
        for document in documents:
            sentences = [part.plain for part in segment(document.text)]
            title = f"{document.title}. " if document.title else ""
            self._passages += [
                title + " ".join(sentences[start : start + _SENTENCES])
                for start in range(0, len(sentences), _SENTENCES)
            ]
        self._vectors = np.asarray(self._embedder.encode(self._passages, normalize_embeddings=True))

    @torch.inference_mode()
    def verify(self, claim: str) -> tuple[Verdict, float]:
        if not self._passages:
            return Verdict.UNVERIFIED, 0.0
        # What a flat FAISS index computes. FAISS itself cannot share a process with torch on macOS.
        closeness = self._vectors @ np.asarray(self._embedder.encode(claim, normalize_embeddings=True))
        nearest = [self._passages[row] for row in np.argsort(-closeness)[:_NEAREST]]
        tokens = self._tokenizer(
            nearest,
            [claim] * len(nearest),
            padding=True,
            truncation=True,
            max_length=512,
            return_tensors="pt",
        )
        logits = self._model(**tokens.to(self._model.device)).logits
        entailment, contradiction = logits.softmax(-1)[:, self._columns].amax(0).tolist()
        if max(entailment, contradiction) <= 0.5:
            return Verdict.UNVERIFIED, 0.0
        return (
            (Verdict.SUPPORTED, entailment)
            if entailment > contradiction
            else (Verdict.REFUTED, contradiction)
        )
