"""From margins to labels. Every doubt ends in `unsure`, because a false accusation does harm."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from corrobora.origin.layer import Limits
from corrobora.origin.results import Label

LEAST_WORDS = 100


@dataclass(frozen=True)
class Measures:
    """Of one window, or of several together."""

    margin: float
    scores: dict[str, float]
    words: int
    english_share: float
    is_disguised: bool = False

    @property
    def score(self) -> float:
        return math.exp(-np.logaddexp(0, -self.margin))

    @property
    def problem(self) -> str | None:
        """Why the human texts that were measured say nothing of this one."""
        if self.is_disguised:
            return "Its words mix alphabets or hold hidden characters, which can disguise a machine's text."
        if self.english_share < 0.75:
            return "It is not in English, the only language that was measured."
        if self.words < LEAST_WORDS:
            return (
                f"It is too short to tell: {LEAST_WORDS} words of prose are needed, and it has {self.words}."
            )
        return None


def together(parts: Sequence[Measures]) -> Measures:
    """Each part counts by its length. A mean of margins strays no further than one margin does."""
    words = [part.words for part in parts]

    def mean(values: list[float]) -> float:
        return float(np.average(values, weights=words))

    scores = {name: mean([part.scores[name] for part in parts]) for name in parts[0].scores}
    margin, english = mean([part.margin for part in parts]), mean([part.english_share for part in parts])
    return Measures(margin, scores, sum(words), english, any(part.is_disguised for part in parts))


def label_of(measures: Measures, limits: Limits | None, tries: int = 1) -> tuple[Label, str]:
    """With the reason. Among many `tries`, one section must score higher to be no accident."""
    if limits is None:
        return Label.UNSURE, "No layer is fitted for this model. Make one with `corrobora fit origin`."
    if measures.problem:
        return Label.UNSURE, measures.problem
    if measures.margin < limits.human_below:
        return Label.HUMAN, "It scores as human texts do, and as hardly any machine text does."
    if measures.margin <= limits.machine_above + limits.tail * math.log(tries):
        return Label.UNSURE, "Both people and machines write texts that score like this."
    if excuse := _excuse(measures, limits):
        return Label.UNSURE, excuse
    return Label.MACHINE, "It scores as machine texts do, and as hardly any human text does."


def label_of_whole(whole: Measures, sections: Sequence[Label], limits: Limits | None) -> tuple[Label, str]:
    label, reason = label_of(whole, limits)
    if label is not Label.MACHINE and (count := sections.count(Label.MACHINE)):
        return (
            Label.UNSURE,
            f"It may be mixed: {count} of its {len(sections)} sections score as machine text.",
        )
    return label, reason


def comparable_humans(measures: Measures, limits: Limits | None) -> list[float]:
    """The margins of the human texts that were measured, unless they say nothing of such a text."""
    return [] if limits is None or measures.problem or _excuse(measures, limits) else limits.human_margins


def _excuse(measures: Measures, limits: Limits) -> str | None:
    """Why a person may have written a text that scores high."""
    if measures.margin <= limits.machine_above:
        return None
    if measures.scores["rarity"] < limits.plainest:
        return "It scores high, but its words are plain, and so are those of many learners."
    if measures.scores["log_likelihood"] > limits.likeliest:
        return "It is so predictable that it may be a well-known or repetitive human text."
    return None
