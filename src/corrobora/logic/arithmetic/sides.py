"""Find where each side of an equation begins and ends among the words around it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from corrobora.logic.arithmetic.tokens import Number, Token
from corrobora.logic.figures.words import FUNCTION_WORDS, word_set

_LONGEST_LABEL = 5
_OPERATORS = ("+", "-", "*", "/", "^")
_ENDS_A_LABEL = FUNCTION_WORDS - word_set("of per a an each every")
# Words that compute: a number beside one of them is not what it seems.
COMPUTING = word_set(
    """half halves third thirds quarter quarters twice double triple dozen dozens hundred hundreds thousands
    millions billions lakh crore factorial choose mod modulo log ln sin cos tan exp pi root square cube power
    average mean median negative inverse reciprocal percent tenths hundredths remainder point"""
)


@dataclass
class Side:
    tokens: list[Token] = field(default_factory=list)
    """Numbers and signs only."""
    labels: list[list[str]] = field(default_factory=list)
    """For each number, the words that say what it counts."""
    first: int = 0
    """Its place among the line's tokens, up to `stop`."""
    stop: int = 0

    @property
    def numbers(self) -> list[Number]:
        return [token.number for token in self.tokens if token.number]

    @property
    def signs(self) -> list[str]:
        return [token.text for token in self.tokens if token.kind == "sign" and token.text not in "()"]

    @property
    def is_figure(self) -> bool:
        """One number, with nothing to compute."""
        return len(self.numbers) == 1 and self.signs in ([], ["-"])


def find_sides(tokens: Sequence[Token]) -> list[Side]:
    """The longest runs of numbers and signs, in order."""
    sides = []
    at = 0
    while at < len(tokens):
        side = _run(tokens, at)
        at = max(side.stop, at + 1)
        if side.numbers:
            sides.append(_without_open_brackets(side))
    return sides


def _run(tokens: Sequence[Token], first: int) -> Side:
    side = Side(first=first, stop=first)
    depth, wants_value = 0, True
    while side.stop < len(tokens):
        token = tokens[side.stop]
        if token.number and wants_value:
            label, stop = _label(tokens, side.stop + 1)
            side.tokens.append(token)
            side.labels.append(label)
            side.stop, wants_value = stop, False
            continue
        is_apart = not wants_value and tokens[side.stop - 1].end < token.start
        if token.kind != "sign" or (token.text == ")" and not depth) or (token.text == "(" and is_apart):
            break
        depth += {"(": 1, ")": -1}.get(token.text, 0)
        wants_value = token.text in (*_OPERATORS, "(", "√")
        side.tokens.append(token)
        side.stop += 1
    return side


def _label(tokens: Sequence[Token], at: int) -> tuple[list[str], int]:
    """The words after a number, as in "10 miles/hour" and "12 (the rabbits)", and where they end."""
    words: list[str] = []
    ahead = tokens[at : at + 2 * _LONGEST_LABEL]
    if ahead and ahead[0].text == "(":
        inside = next((n for n, token in enumerate(ahead[1:], 1) if token.kind != "word"), 0)
        if inside > 1 and ahead[inside].text == ")":
            return [token.text for token in ahead[1:inside]], at + inside + 1
    for token, following in zip(ahead, [*ahead[1:], None], strict=False):
        if token.text == "/" and following and following.kind == "word" and token.end == following.start:
            words.append("per")
        elif token.kind == "word" and token.text not in _ENDS_A_LABEL and len(words) < _LONGEST_LABEL:
            words.append(token.text)
        else:
            break
    while words and words[-1] in FUNCTION_WORDS:
        words.pop()
    return words, at + len(words)


def _without_open_brackets(side: Side) -> Side:
    """In "(3 + 4 = 7)" the bracket belongs to the sentence."""
    texts = [token.text for token in side.tokens]
    unclosed = texts.count("(") - texts.count(")")
    if unclosed and texts[:unclosed] == ["("] * unclosed:
        return Side(side.tokens[unclosed:], side.labels, side.first + unclosed, side.stop)
    return side
