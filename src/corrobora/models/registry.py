"""The local models of one checker."""

from collections.abc import Callable, Sequence
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, Literal

import numpy as np

from corrobora.errors import ModelError
from corrobora.models.batching import BatchedModel
from corrobora.models.hub import model_folder
from corrobora.models.scores import Scores
from corrobora.progress import ProgressHook, ignore_progress
from corrobora.settings.models import ModelSettings

_Role = Literal["nli", "reranker", "embedder", "words", "answerer"]


class Models:
    """Each model loads at its first use, and once a process."""

    def __init__(
        self, settings: ModelSettings, progress: ProgressHook = ignore_progress, scores: Scores | None = None
    ) -> None:
        self._settings, self._progress = settings, progress
        self.scores = scores
        """Where the models that load from now on remember their outputs."""
        self._models: dict[tuple[_Role, str], BatchedModel[Any]] = {}
        self.nli: BatchedModel[tuple[str, str]] = self._model("nli", settings.nli)
        """Premise and hypothesis to the probabilities of entailment, neutrality and contradiction."""
        self.reranker: BatchedModel[tuple[str, str]] = self._model("reranker", settings.reranker)
        """Query and passage to a logit of relevance."""
        self.embedder = self.embedder_named(settings.embedder)
        """Text to a vector of length one."""
        self.words: BatchedModel[str] = self._model("words", settings.reranker)
        """A word to the reranker's vector for it, of length one."""
        self.answerer: BatchedModel[tuple[str, str]] = self._model("answerer", settings.answerer)
        """Question and passage to the start, end and probability of the likeliest answer in the passage."""

    def embedder_named(self, name: str) -> BatchedModel[str]:
        """For weights and indexes that were made with one particular embedder."""
        return self._model("embedder", name)

    def preload(self) -> None:
        """Start loading what every check needs, in the order that it needs them."""
        for model in (self.reranker, self.words, self.nli):
            model.preload()

    def forget_failures(self) -> None:
        for model in list(self._models.values()):
            model.forget_failure()

    def _model(self, role: _Role, name: str) -> BatchedModel[Any]:
        def load() -> Callable[[Sequence[Any]], np.ndarray]:
            folder = model_folder(name, self._progress)
            try:
                run = _load(role, folder, self._settings.device, self._settings.precision)
            except Exception as error:  # Damaged files surface as each format library's own error.
                raise ModelError(f"The {role} model {name} could not be loaded: {error}") from error
            # A vector gives much of its text away, so none is kept.
            if self.scores is None or role in ("embedder", "words"):
                return run
            files = sorted((str(file), file.stat().st_mtime_ns) for file in folder.iterdir())
            from corrobora.models.device import choose_placement

            number_type = choose_placement(self._settings)
            return self.scores.around(run, repr((version("corrobora"), role, number_type, files)))

        return self._models.setdefault((role, name), BatchedModel(name, load))


@cache
def _load(role: _Role, folder: Path, device: Any, precision: Any) -> Callable[[Sequence[Any]], np.ndarray]:
    from corrobora.models import runners, words
    from corrobora.models.device import choose_placement

    loaders: dict[_Role, Callable[..., Callable[[Sequence[Any]], np.ndarray]]] = {
        "nli": runners.load_nli,
        "reranker": runners.load_reranker,
        "embedder": runners.load_embedder,
        "words": words.load_word_vectors,
        "answerer": runners.load_answerer,
    }
    return loaders[role](folder, choose_placement(ModelSettings(device=device, precision=precision)))
