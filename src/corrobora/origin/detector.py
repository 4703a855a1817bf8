"""The Python interface of `corrobora origin`."""

import os
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from corrobora.errors import UsageError
from corrobora.logic.language import is_english
from corrobora.models.causal import load_causal
from corrobora.origin.inputs import Source, text_of
from corrobora.origin.labelling import Measures, comparable_humans, label_of, label_of_whole, together
from corrobora.origin.layer import SHIPPED, Layer, Limits, Profile
from corrobora.origin.methods.asking import Asking
from corrobora.origin.methods.choice import Method, Methods
from corrobora.origin.prose import is_disguised
from corrobora.origin.results import Label, Origin, Section
from corrobora.origin.windows import windows_of
from corrobora.progress import ProgressHook, counter, ignore_progress
from corrobora.settings import Settings, load_settings

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

    from corrobora.origin.scorer import Scorer


class OriginDetector:
    """Models load at the first text, and once a process."""

    def __init__(
        self,
        methods: Methods | None = None,
        *,
        model: str | None = None,
        layer: str | os.PathLike[str] | None = None,
        llm: "str | BaseChatModel | None" = None,
        llm_url: str | None = None,
        settings: Settings | None = None,
        progress: ProgressHook = ignore_progress,
    ) -> None:
        """`model` is a Hugging Face name or a folder; by default, the one that `layer` was fitted for.

        The LLM, given here or in the settings, sees a text only if `methods` has raidar or dna-gpt.
        """
        self.settings, self._progress = (settings or load_settings()).with_llm(llm, llm_url), progress
        chat_model = None if isinstance(llm, str) else llm
        has_llm = self.settings.llm.model is not None or chat_model is not None
        self._asking = Asking(self.settings, chat_model) if has_llm else None
        self._methods = methods or Methods()
        if "raidar" in self._methods.names and not has_llm:
            raise UsageError("Raidar needs an LLM to do the rewriting. Name one with --llm.")
        self._layer = Layer.load(Path(layer).expanduser() if layer else SHIPPED)
        self.model = model or self._layer.model

    @cached_property
    def scorer(self) -> "Scorer":
        from corrobora.origin.scorer import Scorer

        return Scorer(load_causal(self.model, self.settings.models, self._progress))

    def detect(
        self, source: Source | None = None, *, text: str | None = None, tokens: bool = False
    ) -> Origin:
        """Of a text given by path or URL, or as `text`. `tokens` keeps what `render_origin` colours."""
        windows = windows_of(text_of(source, text, self.settings))
        if not windows:
            reason = "It has no running prose, only such things as headings, tables or code."
            return Origin(label=Label.UNSURE, score=0.5, reason=reason, model=self.model)
        advance = counter(self._progress if len(windows) > 1 else ignore_progress, "Sections", len(windows))
        parts, sections = [], []
        for window in windows:
            part, ranked = self._measure(window.text)
            label, _ = label_of(part, self._limits, tries=len(windows))
            parts.append(part)
            sections.append(
                Section(span=window.span, score=part.score, label=label, tokens=ranked if tokens else [])
            )
            advance()
        return self._result(together(parts), sections)

    @cached_property
    def _limits(self) -> Limits | None:
        return self._layer.limits if self._layer.fits(self.scorer.fingerprint) else None

    @cached_property
    def _further(self) -> list[Method]:
        return self._methods.load(self.scorer, self._asking, self.settings.models, self._progress)

    def _measure(self, text: str) -> tuple[Measures, list[tuple[str, int]]]:
        reading = self.scorer.read(text)
        profile = Profile.of(reading, text)
        margin = self._layer.weights.margin(profile) if self._limits else profile.scores["fast_detectgpt"]
        scores = profile.scores | {
            name: one for method in self._further for name, one in method(text).items()
        }
        # The last token also takes what a window of symbols had beyond the model's context.
        wordings = (text[start:end] for start, end in pairwise([0, *reading.ends[:-1], len(text)]))
        ranked = list(zip(wordings, map(int, reading.ranks), strict=True))
        return Measures(margin, scores, profile.words, is_english(text), is_disguised(text)), ranked

    def _result(self, whole: Measures, sections: list[Section]) -> Origin:
        label, reason = label_of_whole(whole, [section.label for section in sections], self._limits)
        humans = comparable_humans(whole, self._limits)
        as_high = sum(margin >= whole.margin for margin in humans)
        return Origin(
            label=label,
            score=whole.score,
            reason=reason,
            false_alarm_rate=(as_high + 1) / (len(humans) + 1) if humans else None,
            human_texts=len(humans),
            words=whole.words,
            model=self.model,
            methods=whole.scores,
            sections=sections,
        )


def detect_origin(
    source: Source | None = None,
    *,
    text: str | None = None,
    settings: Settings | None = None,
    progress: ProgressHook = ignore_progress,
) -> Origin:
    """Was this text written by a machine? It runs locally, and blocks while the model does."""
    return OriginDetector(settings=settings, progress=progress).detect(source, text=text)
