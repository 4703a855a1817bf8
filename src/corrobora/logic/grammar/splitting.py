"""Split a sentence that states several facts."""

from collections.abc import Iterator

from corrobora.logic.grammar.asides import split_aside
from corrobora.logic.grammar.clauses import Clause, capitalised, is_break, is_saying, mid_sentence, parse
from corrobora.logic.grammar.coordination import split_coordination
from corrobora.logic.grammar.tagging import at, tag

_MAX_CHARACTERS = 600
"""A longer sentence is a list or a run-on, which no rule here reads safely."""


def split_facts(sentence: str) -> list[str]:
    """Parts that each stand alone, or just the sentence when it has one fact or no safe split."""
    body = sentence.strip()
    if len(body) > _MAX_CHARACTERS or body.endswith("?") or _is_cut_quotation(body):
        return [sentence]
    # A final abbreviation keeps its full stop, which is then no token of its own.
    if at(tokens := tag(body), len(tokens) - 1).word in (".", "!"):
        body = body[:-1]
    parts = _split(body)
    if len(parts) == 1:
        return [sentence]
    return [capitalised(part) + ("" if part.rstrip("\"”’'").endswith(".") else ".") for part in parts]


def _is_cut_quotation(text: str) -> bool:
    """Whether the text opens a quotation without closing it, or the reverse."""
    return text.count('"') % 2 == 1 or text.count("“") != text.count("”")


def _split(text: str) -> list[str]:
    for prefix, body, suffix in _attributions(text):
        if len(parts := _split_reported(body) if prefix else _split(body)) > 1:
            return [prefix + (mid_sentence(part) if prefix else part) + suffix for part in parts]
        if suffix:
            return [text]
    clause = parse(text)
    halves = clause and (split_aside(clause) or split_coordination(clause))
    return [part for half in halves for part in _split(half)] if halves else [text]


def _split_reported(body: str) -> list[str]:
    """Split what follows "X said", unless the second half may be the writer's own statement."""
    first, found, second = body.partition(" and that ")
    if found and (left := parse(first)) and left.is_simple and parse(second):
        return [first.rstrip(","), second]
    clause = parse(body)
    halves = (
        clause and "," not in body and " but " not in body and ";" not in body and split_coordination(clause)
    )
    # In "Police said he fled and called for help", either may have called.
    if halves and (right := parse(halves[1])) and not right.is_past:
        return list(halves)
    return [body]


def _attributions(text: str) -> Iterator[tuple[str, str, str]]:
    """Readings of the text as words before, a reported statement, and words after."""
    tokens = tag(text)
    last_cue = max((i for i, t in enumerate(tokens) if t.word == "according" or is_saying(t)), default=0)
    for index in range(1, last_cue):
        if is_break(tokens, index) and parse(body := text[: tokens[index].start]):
            suffix = text[tokens[index].start :]
            if _is_attribution(suffix[1:].strip()):
                yield "", body, suffix
    clause = parse(text)
    if clause and _introduces_report(clause):
        rest = clause.complement
        first = rest[rest[0].word == "that"]
        yield text[: first.start], text[first.start :], ""


def _is_attribution(text: str) -> bool:
    first = at(tag(text), 0)
    if first.word == "according" or (first.is_finite and is_saying(first)):
        return True
    clause = parse(text)
    return bool(
        clause and not clause.front and first.tag not in ("WDT", "WP") and is_saying(clause.main_verb)
    )


def _introduces_report(clause: Clause) -> bool:
    # "Did not say A and B" and "denied A and B" do not carry over to each part.
    affirms = clause.verb.word in ("said", "says", "say") and clause.has_definite_subject
    rest = clause.complement
    return affirms and len(rest) > 3 and (rest[0].word == "that" or rest[0].tag != "IN")
