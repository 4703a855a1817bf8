"""Which sentences state nothing that can be checked."""

import re

from corrobora.logic.grammar.clauses import (
    Clause,
    has_figure,
    has_name,
    has_time,
    is_month,
    is_saying,
    is_year,
    parse,
    skip_adverbs,
)
from corrobora.logic.grammar.lexicon import usual_tags, verb_forms
from corrobora.logic.grammar.tagging import Tokens, at, tag
from corrobora.logic.grammar.words import AUXILIARIES, CONNECTIVES, WEEKDAYS, words
from corrobora.results import SkipReason

_CREDIT = re.compile(
    r"""\W*(?: (?:photo(?:graph)?|image|picture|credit|source|read\ more|related|see\ also|watch|tags)s?\s*:
      | (?:(?:additional\ )?reporting|editing|writing|written|photo(?:graph)?|posted|story)\ by\b
      | (?:published|posted|(?:last\ )?updated)\b[^.]{0,12}\d.{0,30}$
      | copyright\ (?:©|\(c\)|\d) | all\ rights\ reserved )
      | \W{0,2}©""",
    re.IGNORECASE | re.VERBOSE,
)
_COURTESY = words("please thank thanks hello hi dear welcome sorry congratulations goodbye let")
_STANCE_VERBS = words("think believe feel hope wish suspect guess doubt love hate like prefer reckon want")
_STANCE = re.compile(
    r"\b(in (my|our) (own )?(view|opinion)|if you ask me|frankly|personally)\b", re.IGNORECASE
)
_WILL = words("will wo 'll shall")
_PERHAPS = words("may might could likely unlikely")
_HEDGES = _PERHAPS | words("probably surely certainly perhaps maybe inevitably doubtless undoubtedly")


def why_not_a_claim(sentence: str, *, is_heading: bool = False) -> SkipReason | None:
    tokens = tag(sentence)
    worded = [token for token in tokens if token.text[-1].isalnum() or token.text[0].isalnum()]
    if len(worded) < 2 or _CREDIT.match(sentence):
        return SkipReason.QUESTION if sentence.endswith("?") else SkipReason.NOT_A_STATEMENT
    clause = parse(sentence)
    if _is_question(sentence, clause):
        return SkipReason.QUESTION
    if _is_command(tokens):
        return SkipReason.NOT_A_STATEMENT
    if worded[0].word in ("what", "how") and sentence.endswith("!"):
        return SkipReason.OPINION
    if not _states_something(sentence, worded, clause, is_heading):
        return SkipReason.NOT_A_STATEMENT
    doubt = may_be(sentence)
    has_stance = _has_stance(tokens) or bool(_STANCE.search(sentence))
    if doubt is SkipReason.PREDICTION:
        return doubt if has_stance or any(t.word in _HEDGES and not t.is_name for t in tokens) else None
    urges = clause is not None and clause.verb.word in ("should", "ought") and clause.subject[0].word != "it"
    # "I think Velden is the capital" still asserts something of Velden.
    return doubt if urges or (has_stance and not has_name(tokens)) else None


def may_be(sentence: str) -> SkipReason | None:
    """Whether grammar allows this to be mere opinion or prediction. Only meaning can settle that."""
    tokens = tag(sentence)
    if _is_attributed(tokens):
        return None
    if _is_about_the_future(tokens):
        return SkipReason.PREDICTION
    return None if _is_anchored(tokens) else SkipReason.OPINION


def _is_attributed(tokens: Tokens) -> bool:
    for index, token in enumerate(tokens):
        by_others = not any(t.word in ("i", "we", "you") for t in tokens[max(index - 2, 0) : index])
        if token.word == "according" or (is_saying(token) and token.tag != "VB" and by_others and index):
            return True
    return False


def _is_question(sentence: str, clause: Clause | None) -> bool:
    if not sentence.rstrip("\"”’')]!").endswith("?"):
        return False
    # "She starred in 'Who Are You?'" only quotes one.
    return sentence.endswith(("?", "!")) or clause is None


def _is_command(tokens: Tokens) -> bool:
    start = next(
        (i for i, t in enumerate(tokens) if t.word.isalnum() and t.word not in CONNECTIVES and t.tag != "RB"),
        0,
    )
    first, second = tokens[start], at(tokens, start + 1)
    if first.word in _COURTESY and not first.is_name:
        return not has_figure(tokens) or not any(token.is_finite for token in tokens[start + 1 :])
    if first.word == "do":
        return True
    if "VB" not in verb_forms(first.word) or first.is_name or "VBD" in verb_forms(first.word):
        return first.word == "read" and not has_time(tokens)
    if "VBD" in verb_forms(second.word) and second.word.endswith("ed"):
        return False
    if second.word in ("us", "your", "here", "me", "our"):
        return True
    takes_object = second.tag in ("DT", "PRP$", "RP") or second.word in ("up", "out")
    is_verb = usual_tags().get(first.word) == "VB" or takes_object
    return is_verb and not any(token.is_finite for token in tokens[start + 1 :])


def _states_something(sentence: str, worded: Tokens, clause: Clause | None, is_heading: bool) -> bool:
    if is_heading and worded[0].tag in ("WRB", "WP", "WDT"):
        return False
    if clause and not (is_heading and len(worded) < 3):
        return True
    label, _, value = sentence.partition(": ")
    if value and (has_figure(tag(value)) or any(map(is_year, tag(value)))) and not has_figure(tag(label)):
        return True
    if worded[0].word == "by" and not sentence.endswith("."):
        return False
    # Headlines drop "is" and "are": "Mayor arrested", "Three dead in mill fire".
    if len(worded) > 2 and any(token.is_finite or token.tag == "VBN" for token in worded[1:-1]):
        return True
    if len(worded) > 3 and has_figure(worded[is_heading and worded[0].text[0].isdigit() :]):
        return True
    # The tagger may have taken the verb for a noun.
    may_have_verb = any(verb_forms(t.word) or t.word not in usual_tags() for t in worded[1:] if not t.is_name)
    is_finished = sentence.rstrip("\"”’')").endswith(".")
    # In Title Case, a verb looks like a name.
    may_have_verb = may_have_verb or any("VBZ" in verb_forms(token.word) for token in worded[1:-1])
    return not is_heading and may_have_verb and len(worded) > (2 if is_finished else 5)


def _is_about_the_future(tokens: Tokens) -> bool:
    modals = [i for i, t in enumerate(tokens) if t.tag == "MD" and t.word in _WILL]
    modals += [i for i, t in enumerate(tokens) if t.word == "going" and at(tokens, i + 2).tag == "VB"]
    if not modals and _looks_ahead(tokens):
        modals = [i for i, t in enumerate(tokens) if t.word in _PERHAPS and not t.is_name]
    return bool(modals) and not _also_states_a_fact(tokens, min(modals))


def _looks_ahead(tokens: Tokens) -> bool:
    for index, token in enumerate(tokens):
        before = at(tokens, index - 1).word
        if token.word in ("soon", "someday", "tomorrow", "future", "next", "coming", "eventually"):
            return at(tokens, index + 1).word != "to" and not any(t.tag == "VBD" for t in tokens)
        if (before, token.word) == ("one", "day") or (before == "by" and token.word.startswith("20")):
            return not any(t.tag == "VBD" or t.word == "have" for t in tokens)
    return False


def _also_states_a_fact(tokens: Tokens, modal: int) -> bool:
    """Whether a clause in the past or present, outside any condition, gives a name, date or figure."""
    start = 0
    for end, token in enumerate([*tokens, tokens[-1]]):
        if end < len(tokens) and token.word not in (
            ",",
            ";",
            "and",
            "but",
            "because",
            "after",
            "which",
            "who",
        ):
            continue
        part = tokens[start:end]
        start, holds_modal = end + 1, start <= modal < end
        is_real = not any(t.word in ("if", "unless", "when", "once") or t.tag == "MD" for t in part)
        if is_real and not holds_modal and any(t.is_finite for t in part) and _is_anchored(part):
            return True
    return False


def _is_anchored(tokens: Tokens) -> bool:
    """Whether there is a figure, a date or a past event to check, whatever else is said."""
    is_dated = any(is_year(t) or is_month(t) or t.word in WEEKDAYS for t in tokens)
    deeds = {t.tag for t in tokens if t.word not in AUXILIARIES}
    is_deed = "VBD" in deeds or ("VBN" in deeds and has_name(tokens))
    return has_figure(tokens) or is_dated or is_deed


def _has_stance(tokens: Tokens) -> bool:
    return any(
        token.word in ("i", "we") and at(tokens, _after_helpers(tokens, index + 1)).word in _STANCE_VERBS
        for index, token in enumerate(tokens)
    )


def _after_helpers(tokens: Tokens, index: int) -> int:
    index = skip_adverbs(tokens, index)
    return skip_adverbs(tokens, index + 1) if at(tokens, index).word == "do" else index
