"""Turn a question and its answer into a statement that can be checked."""

import re

from corrobora.logic.grammar.clauses import capitalised
from corrobora.logic.grammar.lexicon import verb_forms
from corrobora.logic.grammar.tagging import at, tag

_ASKING = r"(?:whom?|when|where|how (?:many|much)\b.*?|how \w+|(?:what|which)\b.*?)"
_HELPER = r"(?:is|was|are|were|do|does|did|has|have|had|can|will)"
_INVERTED = re.compile(
    rf"(?:(?P<preposition>in|on|at|for|to|from|by|with|of) )?(?P<asking>{_ASKING})"
    rf" (?P<helper>{_HELPER}) (?P<rest>.+)",
    re.IGNORECASE,
)
_RELATIVE = ("that", "which", "who", "whose", "where")
_TIMES = ("when", "what year", "which year")


def as_statement(question: str, answer: str) -> str | None:
    """None for a form of question that no rule here reads."""
    body = question.rstrip("?. ")
    statement = _about_the_subject(body, answer) or _uninverted(body, answer)
    return statement and f"{capitalised(statement).rstrip('.')}."


def _about_the_subject(question: str, answer: str) -> str | None:
    """ "Who built the dam" and "Which film won" keep the order of their words."""
    tokens = tag(question)
    asking = at(tokens, 0).word
    if asking not in ("who", "what", "which"):
        return None
    first = 2 if asking == "which" else 1
    verb = next(
        (t for t in tokens[first:] if t.is_finite or (not t.is_name and "VBD" in verb_forms(t.word))), None
    )
    if verb is None:
        return None
    after = at(tokens, tokens.index(verb) + 1)
    if re.fullmatch(_HELPER, verb.word) and after.tag not in ("VBN", "VBG", "IN"):
        return None
    kind, predicate = question[tokens[0].end : verb.start].strip(), question[verb.start :]
    return f"{answer} is the {kind} that {predicate}" if kind else f"{answer} {predicate}"


def _uninverted(question: str, answer: str) -> str | None:
    if not (match := _INVERTED.fullmatch(question)):
        return None
    asking, helper, rest = match["asking"].lower(), match["helper"], match["rest"]
    subject, predicate = _subject_and_predicate(rest, helper)
    preposition = (match["preposition"] or "").lower()
    if asking.startswith("how "):
        measured = re.sub(r"how (?:many|much)?", "", asking).strip()
        answer = answer if answer.lower().endswith(measured) else f"{answer} {measured}"
    elif asking in (*_TIMES, "where") and not preposition and tag(f"{answer} it")[0].tag != "IN":
        preposition = "" if predicate and tag(predicate)[-1].tag in ("IN", "TO") else "in"
    elif not predicate and not preposition:
        return f"{answer} {helper} {subject}"
    return " ".join(filter(None, (subject, helper, predicate, preposition, answer)))


def _subject_and_predicate(text: str, helper: str) -> tuple[str, str]:
    form = "VB" if helper in ("do", "does", "did", "can", "will") else "VBN"
    tokens = tag(text)
    if form == "VBN" and any(token.word in _RELATIVE for token in tokens):
        return text, ""
    for index, token in enumerate(tokens[1:], 1):
        is_verb = not token.is_name and (form in verb_forms(token.word) or token.word == "born")
        # In "the Orla dam open" both of the last words can be verbs.
        after = at(tokens, index + 1)
        if is_verb and tokens[index - 1].tag != "DT" and form not in verb_forms(after.word):
            return text[: token.start].rstrip(), text[token.start :]
    return text, ""
