"""A sentence with one mark in place of each figure, so that patterns can describe a sum's wording."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from corrobora.documents import Span
from corrobora.logic.figures.periods import Period, find_periods
from corrobora.logic.figures.quantities import Quantity, quantities_outside

QUANTITY, DATE = "\ue000", "\ue001"
# "Rose 25% to 100" would be read as a range.
_AFTER_A_SHARE = re.compile(r"(?:(?:(?<=%)|(?<=cent))(?! to [\d.]+ ?(?:%|per ?cent))|(?<=points)) to ")


def pattern(wording: str) -> re.Pattern[str]:
    """A regular expression in which <name> is a quantity, <@name> a date, and # and @ any of them."""
    wording = re.sub(r"(?<!\?P)<(@?)(\w+)>", lambda mark: f"(?P<{mark[2]}>{mark[1] or '#'})", wording)
    return re.compile(wording.replace("#", QUANTITY).replace("@", DATE), re.IGNORECASE)


@dataclass(frozen=True)
class Wording:
    """One place where a pattern fits."""

    span: Span
    quantities: dict[str, Quantity]
    dates: dict[str, Period]
    words: dict[str, str]


class Outline:
    def __init__(self, sentence: str) -> None:
        self.sentence = sentence
        periods = find_periods(sentence)
        quantities = quantities_outside(_AFTER_A_SHARE.sub(" at ", sentence), periods)
        figures: list[Quantity | Period] = [*periods, *(one for one in quantities if not one.incidental)]
        self.figures: dict[int, Quantity | Period] = {}
        """By their place in `text`."""
        self._offsets: list[int] = []
        pieces, done = [], 0
        for figure in sorted(figures, key=lambda figure: figure.start):
            if figure.start >= done:
                self._offsets += range(done, figure.start + 1)
                self.figures[len(self._offsets) - 1] = figure
                pieces += [
                    _unmarked(sentence[done : figure.start]),
                    DATE if isinstance(figure, Period) else QUANTITY,
                ]
                done = figure.end
        self._offsets += range(done, len(sentence) + 1)
        self.text = "".join([*pieces, _unmarked(sentence[done:])])

    def find(self, *patterns: re.Pattern[str]) -> Iterator[Wording]:
        for match in (match for one in patterns for match in one.finditer(self.text)):
            words = {name: text for name, text in match.groupdict().items() if text}
            named = {
                name: self.figures[match.start(name)] for name in words if words[name] in (QUANTITY, DATE)
            }
            yield Wording(
                (self._offsets[match.start()], self._offsets[match.end()]),
                {name: figure for name, figure in named.items() if isinstance(figure, Quantity)},
                {name: figure for name, figure in named.items() if isinstance(figure, Period)},
                words,
            )

    @property
    def quantities(self) -> list[Quantity]:
        return [figure for figure in self.figures.values() if isinstance(figure, Quantity)]

    def is_all_of(self, span: Span) -> bool:
        return not self.sentence[: span[0]].strip() and not self.sentence[span[1] :].strip(" .!")


def _unmarked(text: str) -> str:
    return text.replace(QUANTITY, "?").replace(DATE, "?")
