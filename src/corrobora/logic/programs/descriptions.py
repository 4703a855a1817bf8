"""Programs for a claim whose subject is described and not named: first ask who or what is meant."""

from dataclasses import replace

from corrobora.logic.grammar.clauses import Clause, mid_sentence, parse
from corrobora.logic.grammar.tagging import Tokens, at, tag
from corrobora.logic.grammar.words import NEGATIONS, TITLES, words
from corrobora.logic.programs.language import Program, Statement

_RELATIVE = words("that which who where whose")
_PEOPLE = TITLES | words("wife husband father mother head host architect king queen")
_PLACES = words("capital birthplace hometown seat")
_AMOUNTS = words("number order matter remainder quarter power water weather colour color diameter")
"""They end as words for people do."""


def plan_description(claim: str) -> list[Program]:
    """For "The director of the film that won in 2009 was born in Lyon", two questions and a fact."""
    clause = _parsed(claim)
    if not clause or clause.front or any(t.word in NEGATIONS or t.text == "," for t in clause.subject):
        return []
    subject = clause.subject
    equates = clause.is_copular and all(t.is_name or t.word in ("the", ".") for t in clause.complement)
    if equates or not _describes(subject):
        return []
    steps = []
    wording = mid_sentence(clause.quote(subject))
    link = _link(subject)
    if subject[link].word == "of" and _describes(inner := subject[link + 1 :]):
        steps.append(_question(1, inner, clause.quote(inner)))
        wording = f"{mid_sentence(clause.quote(subject[: link + 1]))} {{answer_1}}"
    steps.append(_question(len(steps) + 1, subject, wording))
    steps.append(Statement("fact_1", "verify", f"{{{steps[-1].name}}}{claim[subject[-1].end :]}"))
    return [Program(tuple(steps), "fact_1", by_rule=True)]


def _parsed(claim: str) -> Clause | None:
    """In "the film that won", "won" is taken for a participle. After "which" it is read rightly."""
    clause = parse(claim) or parse(claim.replace(" that ", " which ", 1))
    return clause and replace(clause, text=claim, tokens=tag(claim))


def _link(tokens: Tokens) -> int:
    """Where the word stands that ties the head noun to the rest; 0 when there is none."""
    return next((i for i, token in enumerate(tokens) if token.word == "of" or token.word in _RELATIVE), 0)


def _describes(tokens: Tokens) -> bool:
    link = _link(tokens)
    head, rest = at(tokens, link - 1), tokens[link + 1 :]
    if link < 2 or tokens[0].word != "the" or head.is_name or head.tag == "NNS":
        return False
    is_anchored = any(token.is_name or token.tag == "CD" for token in rest)
    return is_anchored and (tokens[link].word != "of" or _is_person(head.word) or head.word in _PLACES)


def _is_person(noun: str) -> bool:
    return noun in _PEOPLE or (noun.endswith(("er", "or", "ist")) and noun not in _AMOUNTS)


def _question(number: int, tokens: Tokens, wording: str) -> Statement:
    link = _link(tokens)
    asking = "Who" if tokens[link].word == "who" or _is_person(tokens[link - 1].word) else "What"
    return Statement(f"answer_{number}", "question", f"{asking} is {wording}?")
