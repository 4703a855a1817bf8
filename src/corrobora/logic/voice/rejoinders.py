"""Read what one sentence says of another: "It is not true", "The mill denies it", "Rating: False"."""

import re
from functools import lru_cache

from corrobora.logic.voice.frames import reports_words
from corrobora.logic.voice.lexicon import ACCOUNT, AUXILIARY, HEARSAY, TRUE, UNSETTLED, UNTRUE, any_of, fold
from corrobora.logic.voice.voices import Voice

_LINK = (
    r"\W*(?:(?:but|however|yet|and|except|only|in fact|in reality|actually|sadly|unfortunately"
    r"|(?:the )?(?:only )?(?:problem|trouble|catch)(?: is)?|spoiler)[,:?]? (?:that (?=it))?){0,2}"
)
_NOUN = rf"(?:the|this|that|these|those|such|both|his|her|their|its) (?:[\w-]+ ){{0,2}}?{ACCOUNT}"
_PRONOUN = r"(?:(?:all|none|neither|not a word) of )?(?:it|this|that|these|they|which)\b"
_ANAPHOR = rf"(?:{_NOUN}|{_PRONOUN})"
_DEGREE = (
    r"(?:(?:\w+ly|just|all|also|quite|plain|since|long|now|later|an?|pure|complete|total|old"
    r"|common|popular|persistent|in fact) ){0,3}"
)
_COPULA = (
    rf"(?:, \w+,)?(?:'s| is| are| was| were| remains?| (?:has|have|had) {_DEGREE}been"
    rf"|(?: has| have)? {_DEGREE}(?:turn(?:s|ed) out|proved|proven))"
    rf"(?: (?:found|shown|proved|proven|rated))?(?: to be)?"
)
# "It is false that..." and "it is wrong to..." point forward, and "a fake passport" is about something else.
_END = (
    r"(?: at all| news| whatsoever| either)?(?= ?[^\w\s'-]| ?$| - | (?:and|but|as|because|since"
    r"|according|by|in|on|though|said|says)\b)"
)
_NOT = r"(?:n't| not|not| never| \w+ly not| just not| far from)"
_OPENING = (
    rf"(?:^{_LINK}|(?:[,;:—–]|\.(?= )) ?{_LINK}| but |\b(?:said|says?|confirm\w*|found|shows?"
    r"|showed|told \w+) (?:that )?)"
)

_FALSE = re.compile(
    rf"{_OPENING}(?:{_ANAPHOR}(?:{_COPULA} {_DEGREE}{UNTRUE}|{_COPULA}{_NOT} {_DEGREE}{TRUE}"
    rf"| (?:never|did not|didn't) (?:happen|happened|took place|take place|occur|occurred)"
    rf"| (?:has|have) no (?:basis|foundation|truth)| (?:does|do)(?: not|n't) (?:hold|stand) (?:up|water))"
    rf"|(?:none|neither|not a word) of (?:{_ANAPHOR}){_COPULA} {TRUE}|none of (?:it|this|that) happened"
    rf"|there(?:'s| is| was) no (?:truth|basis|substance) (?:to|in|for) {_ANAPHOR}"
    rf"|(?:no such thing|nothing of the (?:kind|sort)) (?:has )?(?:happened|took place)"
    r"|(?:it|he|she|they) (?:does|do|did|has done|is|was) (?:no such thing|nothing of the (?:kind|sort))"
    rf"|(?:the )?(?:evidence|records?|data|facts|science) (?:show|say|prove)s? otherwise"
    r"|(?:nothing|that|this) could(?:n't| not)? be further from the truth"
    rf"|we (?:rate|rated|found) {_ANAPHOR} (?:as |to be )?(?:{UNTRUE}|pants on fire)){_END}"
    rf"|^{_LINK}(?:{_DEGREE}{UNTRUE}|not (?:at all )?(?:true|so)|don't believe it)\W*$"
)
_ELLIPSIS = re.compile(
    rf"(?:^{_LINK}(?:no, )?|,? but )(?:it|he|she|they|there)(?: {AUXILIARY}(?: not)|'s not"
    r"| (?:is|are|was|were|has|have|had|does|do|did|wo|ca)n't| cannot| never (?:did|was|has))\W*$"
)
_CONFIRMED = re.compile(
    rf"^{_LINK}(?:{_ANAPHOR}{_COPULA} (?:indeed )?(?:true|correct|accurate|confirmed){_END}|true\W*$)"
)
_CHECKED = any_of("confirm(?:ed)? verif(?:y|ied) substantiated? corroborated? proved? proven")
_CONTESTED = re.compile(
    rf"\b(?:den(?:y|ies|ied)|disput(?:e|es|ed)|contest(?:s|ed)?) (?:(?:it|this|that|them){_END}"
    rf"|doing so|(?:any |all )?wrongdoing|(?:{_NOUN}|(?:all|any) {ACCOUNT})(?! that))"
    rf"|, (?:which|something|an? {ACCOUNT}) (?:\w+ ){{1,5}}(?:den(?:y|ies|ied)|disput\w+|reject\w*){_END}"
    rf"|\b(?:reject|dismiss|rebut|refut)\w* (?:this{_END}|(?:the|this|these|that|those) "
    rf"(?:\w+ )?{HEARSAY}(?! that))"
    rf"|{_OPENING}{_ANAPHOR}(?:{_COPULA} {_DEGREE}{UNSETTLED}| (?:\w+ )?(?:\w+n't|not|cannot|never"
    rf"|yet to) (?:\w+ ){{0,3}}{_CHECKED}){_END}"
    rf"|(?:\bnot|n't|\bunable to|\byet to|\bnobody has|\bno one has) (?:\w+ ){{0,3}}{_CHECKED} "
    rf"{_ANAPHOR}{_END}"
    rf"|\bno (?:\w+ )?(?:evidence|proof) (?:for|of|to support|to back up|supports|backs) {_ANAPHOR}{_END}"
    rf"|\bno (?:official |independent )confirmation{_END}|\bpleaded not guilty"
)
_HEDGE = r"(?:,? (?:at least|at any rate|anyway|apparently),?)?"
_ATTRIBUTED = re.compile(
    r"^\W*(?:at least,? )?(?:(?:or )?so (?:\w+ ){0,4}?(?:say|says|said|claim\w*|goes|go|runs"
    r"|reads|believe\w*)\b"
    rf"|(?:that|this|such){_HEDGE}(?:'s| is| was){_HEDGE} (?:according to|what (?:[\w-]+ ){{1,6}}?"
    r"(?:say|said|claim|alleg|believ|told|tell|suggest|read)"
    rf"|(?:the|an?|one) (?:[\w-]+ ){{0,2}}?(?:{HEARSAY}|message|story|warning|headline|promise|gist|word)))"
)
_ABOUT_ACCOUNT = re.compile(rf"{_LINK}{_NOUN}")
_POINTS_BACK = re.compile(
    rf"\b(?:(?:this|that|these|such an?) (?:\w+ )?{ACCOUNT}|(?:it|this|that)\b"
    r"(?= (?:on|in|to|online|\w+ times|has|was|is|went)\b|[,.]))"
)
_PASSED_ON = re.compile(
    r"\b"
    + any_of(
        "shar(?:ed|ing) spread\\w* circulat\\w+ viral forwarded repeat\\w+ the_rounds going_a?round "
        "read heard seen viewed published posted"
    )
)
_THIS_HEARSAY = re.compile(rf"\b(?:this|that|these) (?:\w+ )?(?:{HEARSAY}|message)(?! that)")
# "Fake", "wrong", "invented" and "disputed" also describe things and deeds; these, only statements.
_OF_STATEMENTS = re.compile(
    r"\b"
    + any_of("""
        false true untrue correct incorrect inaccurate accurate the_case baseless unfounded myth
        misconception truth nonsense fake_news misinformation debunked happen(?:ed)? not_so no_such_thing
        nothing_of_the den(?:y|ies) disputes confirm\\w* unconfirmed verif\\w+ unverified evidence proof
        (?:is|'s)_an?_(?:\\w+_)?(?:hoax|lie|fabrication) (?:that|this)(?:_is|'s)_(?:\\w+_)?wrong
        denied_(?:it|this|that)
    """)
    + r"|'s an? (?:hoax|lie)|^\W*wrong\W*$"
)
_BY_NOUN = re.compile(rf"\b(?:{_NOUN}|we rate)")
_PREDICATED = re.compile(rf"(?<!\bit)(?<!\bthis){_COPULA}(?: {_DEGREE}{UNTRUE}|{_NOT} {_DEGREE}{TRUE}){_END}")
_WORTH_READING = re.compile(
    rf"\b(?:{UNTRUE}|{UNSETTLED}|"
    + any_of(
        "not no none never nothing nobody neither cannot unable yet far true correct accurate "
        "confirmed pants otherwise further"
    )
    + r"|den[yi]|disput|contest|reject|dismiss|rebut|refut)|n't"
)


@lru_cache(maxsize=4096)
def rejoinder(sentence: str) -> Voice | None:
    """The voice that this sentence gives to what was said before it, if it points back with a verdict."""
    text = fold(sentence)
    if text.endswith("?") or not _WORTH_READING.search(text):
        return None
    if denial := _FALSE.search(text) or _ELLIPSIS.match(text):
        if not _points_back(sentence, denial):
            return None
        return Voice.ALLEGED if reports_words(sentence) or text.startswith('"') else Voice.DEBUNKED
    if _CONTESTED.search(text):
        return Voice.ALLEGED
    return Voice.ASSERTED if _CONFIRMED.match(text) else None


def _points_back(sentence: str, denial: re.Match[str]) -> bool:
    """A late denial answers its own sentence's first clause, unless that only names a speaker."""
    lead = sentence[: denial.start()]
    return (
        not lead
        or denial[0][0].isalpha()
        or (len(lead.split()) <= 4 and not re.search(r"\bbut\b|which", denial[0]))
    )


def afterthought(text: str, start: int, predicated: bool) -> Voice | None:
    """What the rest of a folded sentence says of the statement that begins at `start`.

    `predicated` says that the statement is the sentence's subject, as in "Claims that ... are false".
    """
    if not _WORTH_READING.search(text, start):
        return None
    rest = text[start:]
    if _FALSE.search(rest, 1) or _ELLIPSIS.search(rest, 1) or (predicated and _PREDICATED.search(rest)):
        return Voice.DEBUNKED
    return Voice.ALLEGED if _CONTESTED.search(rest) else None


def attributes(sentence: str) -> bool:
    """Whether it hands what came before to someone else: "That is the message shared this week"."""
    text = fold(sentence)
    return bool(_ATTRIBUTED.match(text) or (_THIS_HEARSAY.search(text) and _PASSED_ON.search(text)))


def passes_on(sentence: str) -> bool:
    """Whether it tells how the previous sentence got about: "Thousands read that on Sunday"."""
    text = fold(sentence)
    return bool(_PASSED_ON.search(text) and _POINTS_BACK.search(text))


def is_about_account(sentence: str) -> bool:
    """Whether it goes on about the telling, not about the world: "The post has a photo"."""
    return bool(_ABOUT_ACCOUNT.match(fold(sentence)))


def judges_a_statement(reply: str) -> bool:
    """Whether a reply can only be about a statement, unlike "It was a fake" after the sale of a painting."""
    text = fold(reply)
    return bool(_OF_STATEMENTS.search(text) or _ELLIPSIS.match(text))


def names_account(sentence: str) -> bool:
    """Whether it points back with a noun ("the claim"), which can reach further than "it"."""
    return bool(_BY_NOUN.search(fold(sentence)))
