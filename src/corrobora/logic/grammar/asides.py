"""Lift out what commas set apart: relative clauses, appositives and participles."""

from corrobora.logic.grammar.antecedents import is_bare_name, is_plural
from corrobora.logic.grammar.clauses import (
    Clause,
    has_figure,
    has_name,
    has_time,
    is_break,
    is_saying,
    is_year,
    mid_sentence,
    skip_adverbs,
)
from corrobora.logic.grammar.lexicon import usual_tags, verb_forms
from corrobora.logic.grammar.tagging import Tokens, at
from corrobora.logic.grammar.words import BE, CONDITIONS, HAVE, NEGATIONS, SUBORDINATORS


def split_aside(clause: Clause) -> tuple[str, str] | None:
    if not clause.has_definite_subject:
        return None
    return _fronted_participle(clause) or _after_subject(clause) or _final_relative(clause)


def _fronted_participle(clause: Clause) -> tuple[str, str] | None:
    """ "Founded in 1990, Acme employs 40." """
    phrase, subject = clause.front[:-1], clause.subject
    if not _dates_an_event(phrase) or not has_name(subject) or not _is_plain(subject):
        return None
    fact = f"{clause.quote(subject)} {_be(subject, past=True)} {mid_sentence(clause.quote(phrase))}"
    return fact, clause.text[subject[0].start :]


def _after_subject(clause: Clause) -> tuple[str, str] | None:
    """ "Acme, which employs 40, opened a mill." """
    subject = clause.subject
    commas = [index for index in range(len(subject)) if is_break(subject, index)]
    if len(commas) != 2 or commas[1] != len(subject) - 1:
        return None
    head, aside = subject[: commas[0]], subject[commas[0] + 1 : -1]
    # A fronted time, place or source may or may not govern the aside.
    if not aside or not _is_plain(head) or any(token.tag != "CC" for token in clause.front):
        return None
    if aside[0].word in ("who", "which") and at(aside, skip_adverbs(aside, 1)).is_finite:
        predicate = clause.quote(aside[1:])
    elif _dates_an_event(aside):
        predicate = f"{_be(head, past=True)} {clause.quote(aside)}"
    elif aside[0].word in ("a", "an", "the") and has_name(head) and not is_plural(head):
        is_news = is_saying(clause.main_verb) and not any(map(is_year, clause.tokens))
        predicate = f"{_be(head, past=clause.is_past and not is_news)} {clause.quote(aside)}"
    else:
        return None
    if any(token.word in ("also", "other", "another", "then", "them") for token in aside):
        return None
    name = clause.quote(head)
    return f"{name} {predicate}", name + clause.text[subject[-1].end :]


def _final_relative(clause: Clause) -> tuple[str, str] | None:
    """ "The ferry sails to Skarn, which has 900 residents." Only where one name can be meant."""
    rest = clause.complement
    commas = [index for index in range(len(rest)) if is_break(rest, index)]
    if len(commas) != 1:
        return None
    target, relative = rest[: commas[0]], rest[commas[0] + 1 :]
    target = target[at(target, 0).tag in ("IN", "TO") :]
    verb = at(relative, 1)
    if not is_bare_name(target[at(target, 0).word == "the" :]) or has_time(target) or not verb.is_finite:
        return None
    # Otherwise "which" may stand for the whole event, as in "which cost a fortune".
    describes = verb.word in BE | HAVE and (has_figure(relative) or any(map(is_year, relative)))
    if not (relative[0].word == "who" or (relative[0].word == "which" and describes)):
        return None
    if any(t.tag in ("PRP", "PRP$") or t.word in CONDITIONS or t.is_finite for t in relative[2:]):
        return None
    return clause.text[: rest[commas[0]].start], f"{clause.quote(target)} {clause.quote(relative[1:])}"


def _dates_an_event(phrase: Tokens) -> bool:
    """True of "founded in 1990", and not of "compared with 1990" or "measured in 1990 dollars"."""
    first = at(phrase, 0).word
    if "VBN" not in verb_forms(first) or usual_tags().get(first) != "VBN":
        return False
    if any(t.word in SUBORDINATORS | NEGATIONS or t.is_finite for t in phrase[1:]):
        return False
    dated = any(is_year(token) and not at(phrase, i + 1).is_noun for i, token in enumerate(phrase))
    return at(phrase, 1).word in ("in", "on") and (dated or first == "born")


def _is_plain(phrase: Tokens) -> bool:
    """Whether the phrase names one thing, so that an aside can describe nothing else."""
    inner_of = len(phrase) > 2 and all(t.is_name or t.word in ("of", "the") for t in phrase)
    inner_of = inner_of and phrase[0].word == "the" and phrase[1].is_name
    simple = all(t.is_noun or t.tag in ("DT", "JJ", "JJS", "POS") for t in phrase)
    return bool(phrase) and (simple or inner_of or is_bare_name(phrase))


def _be(subject: Tokens, *, past: bool) -> str:
    return (("is", "are"), ("was", "were"))[past][is_plural(subject)]
