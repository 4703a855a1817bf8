"""Split a claim of the form "X said Y" into its speaker and its statement."""

import re
from dataclasses import dataclass

from corrobora.logic.voice.cues import Kind
from corrobora.logic.voice.frames import frames
from corrobora.logic.voice.lexicon import AUXILIARY, fold

# Thinking is not saying, a denial says the opposite, and findings are checked as facts.
_SPEECH = re.compile(
    r"according|sa[yi]|t[eo]l[ld]|wr[io]te|stat|add|comment|remark|recall|testif|warn|complain"
    r"|repl|tweet|claim|alleg|insist"
    r"|contend|argu|assert|maintain|announc|declar|report(?:ed|s)"
)
_HEARER = re.compile(r" (?:[^,]{1,50}?(?= that\b|[,:])|(?:the )?\S+(?: [A-Z]\S+)*)")
_LEAD_IN = re.compile(
    r"(?: (?:on|in|at|last|this|yesterday|today)\b[^,:\"“]{0,40}?(?= that\b|[,:])| on \w+day"
    r"| yesterday| today)?[,:]?(?: that\b)?"
)
_NOT_A_SPEAKER = re.compile(
    r"(?:^(?:it|the|an?|there)|\b(?:is|are|was|were|been|not|never|who|which|that|and|to)|n't)$"
)
_TRAILING_HELPERS = re.compile(r"(?: (?:has|have|had|also|later|once|then|repeatedly|publicly))+$")
# "Claimed the island" and "announced a phone" report no statement.
_TAKES_OBJECTS = re.compile("claim|announc|declar|report")
_COMPLEMENT = re.compile(r"[^,]{0,30} that\b|[,:.]|$")
_VERB = re.compile(
    rf"\s(?:{AUXILIARY}|(?:\w{{2,}}ed|rose|fell|won|lost|took|made|grew|paid|sold|cut|causes?)\b)"
)
_EDGES = ' ,.:;"“”'


@dataclass(frozen=True, slots=True)
class Attribution:
    speaker: str
    statement: str


def attribution(claim: str) -> Attribution | None:
    """The speaker and the statement, if the claim is that somebody said something."""
    for frame in frames(claim):
        verb = fold(claim[slice(*frame.word)])
        if (
            frame.kind is not Kind.SAYING
            or not _SPEECH.match(verb)
            or (verb.endswith("ing") and verb != "according")
        ):
            continue
        speaker = _TRAILING_HELPERS.sub("", claim[slice(*frame.subject)].strip(_EDGES))
        parts = []
        for start, end in frame.scope:
            if start == frame.word[1]:
                if verb in ("told", "tells") and (hearer := _HEARER.match(claim, start, end)):
                    start = hearer.end()
                if lead := _LEAD_IN.match(claim, start, end):
                    start = lead.end()
            parts.append(claim[start:end].strip(_EDGES))
        statement = (
            " ".join(part for part in parts if part)
            if len(parts[0].split()) < 3 or len(parts[-1].split()) > 3
            else parts[0]
        )
        is_clause = len(statement.split()) > 1 and (
            not _TAKES_OBJECTS.match(verb)
            or _COMPLEMENT.match(claim, frame.word[1])
            or _VERB.search(statement)
        )
        if speaker and is_clause and not _NOT_A_SPEAKER.search(fold(speaker)):
            return Attribution(speaker, statement)
        return None
    return None
