"""The words that open a frame around a statement, and the grammar in which they do."""

import re
from collections import defaultdict

from corrobora.logic.voice.cues import Cue, Kind, Reach
from corrobora.logic.voice.lexicon import ACCOUNT, AUXILIARY, HEARSAY, UNTRUE, any_of
from corrobora.logic.voice.voices import Voice

CUES: dict[str, list[Cue]] = defaultdict(list)
"""The readings of each word, in the order in which they are tried."""


def _add(
    sense: tuple[Voice, Kind], reach: Reach, words: str, before: str = "", after: str = "", unless: str = ""
) -> None:
    """`after` must follow the word; `before` must precede it and `unless` must not."""
    cue = Cue(*sense, reach, before, after, unless)
    for word in words.split():
        CUES[word].append(cue)


def _verbs(bases: str) -> str:
    """Every regular form of these verbs."""
    forms = []
    for base in bases.split():
        stem = base.removesuffix("e")
        changed = re.sub(r"(?<=[^aeiou])y$", "i", stem)
        third = changed + "es" if changed != stem or base.endswith(("ss", "sh")) else base + "s"
        forms += [base, third, changed + "ed", stem + "ing"]
    return " ".join(forms)


_RELIED = Voice.ASSERTED, Kind.SAYING
_SAID = Voice.REPORTED, Kind.SAYING
_CLAIMED = Voice.ALLEGED, Kind.SAYING
_DOUBTED = Voice.ALLEGED, Kind.DOUBT
_POSSIBLE = Voice.SPECULATIVE, Kind.POSSIBILITY
_PLANNED = Voice.SPECULATIVE, Kind.PLAN
_ASKED = Voice.ASKED, Kind.QUESTION
_FALSE = Voice.DEBUNKED, Kind.FALSITY

_ADVERB = r"(?:(?:\w+ly|also|now|still|long|often|once|later|not|never|all) ){0,2}"
_BE = rf"(?:is|are|was|were|be|been|being|\w+'s|\w+'re|isn't|wasn't) {_ADVERB}"
_THAT = (
    r"(?: (?:on|in|to|at|last|this|by|from|across|among|\w+ing|\w+ly|yesterday|today|online"
    r"|earlier)\b[^,;.]{0,50}?)?,? that\b"
)
_TAG_END = r"(?: (?:on|in|last|this) [\w ]{1,25})?(?:[,.:]|$)"
_SUBJECT = any_of("the an? he she it they we i you his her its their there this these some all no")
_PREPOSITION = any_of("by of for to in on as at with and from about")
# A clause without "that" shows itself by its finite verb.
_BARE_CLAUSE = rf" (?!{_PREPOSITION})(?:[\w'-]+ ){{1,6}}?(?:{AUXILIARY}|may\b|might\b)"
_COMPLEMENT = rf"{_THAT}|{_BARE_CLAUSE}|,? ?\"|:"
_QUOTED = rf"{_THAT}|,? ?\"|:"
_TAG = r"[,\"] ?(?:[\w'.-]+ ){0,5}"
_DETERMINER = any_of("the an? his her its their this that of no any")
_CONFIRMED = r"(?:confirm|prov|verif|substantiat|corroborat|support)\w* (?:\w+ ){0,2}"
_SAYING = _verbs("claim report state suggest assert believe allege accuse link") + " say says said saying"
_TELLINGS = """
    claim claims rumour rumours rumor rumors allegation allegations accusation accusations assertion
    assertions reports story stories idea notion belief beliefs theory theories suggestion suggestions
    speculation legend gossip talk suspicion suspicions fears assumption impression
"""

# Falsity.
_add(
    _FALSE,
    Reach.CLAUSE,
    _SAYING + " thought told",
    before="(?:false|wrong|incorrect|erroneous|mistaken|inaccurate|baseless)ly",
)
_add(_FALSE, Reach.CLAUSE, _SAYING, after=r",? (?:false|wrong|incorrect|erroneous)ly\b")
_add(
    _FALSE,
    Reach.CLAUSE,
    _TELLINGS + " post posts report message",
    before=rf"(?:{UNTRUE}|contrary to|no truth (?:to|in)|debunk\w*|disprov\w+) (?:\w+ ){{0,2}}",
    after=rf"{_THAT}| (?:say|claim|suggest|alleg)\w+",
)
_add(
    _FALSE,
    Reach.CLAUSE,
    "myth myths misconception misconceptions hoax falsehood fallacy lie untrue false",
    after=r" (?:is |has it |holds |says )?that\b",
    unless="not(?: an?)?|no|n't(?: an?)?",
)
_add(_FALSE, Reach.CLAUSE, "true case", before=r"(?:not|\w+n't) (?:the )?", after=r" that\b")
_add(_FALSE, Reach.CLAUSE, "that", before="^", after=rf"(?: \S+){{3,20}} is (?:an? )?{UNTRUE}")

# Distance.
_add(
    _CLAIMED,
    Reach.CLAUSE,
    _TELLINGS,
    after=rf"{_THAT}| (?:has|have) it\b| (?:is|was|goes) that\b|:",
    unless=_CONFIRMED,
)
_add(
    _CLAIMED,
    Reach.CLAUSE,
    "rumour rumours rumor rumors allegations accusations speculation",
    after=rf" (?:of|about)\b|{_BARE_CLAUSE}",
    unless=_CONFIRMED,
)
_add(
    _DOUBTED,
    Reach.PREDICATE,
    "said believed thought rumoured rumored reputed alleged claimed suspected presumed assumed purported",
    after=r" (?:by [\w ]{1,30} )?to\b",
    before=rf"{_BE}|,",
)
_add(_DOUBTED, Reach.PREDICATE, "reported understood supposed", after=r" to (?:have|be \w+ing)\b")
_add(
    _CLAIMED,
    Reach.SPEECH,
    _verbs("allege insist contend purport insinuate") + " rumoured rumored",
    unless=_DETERMINER,
)
_add(
    _CLAIMED,
    Reach.SPEECH,
    _verbs("claim"),
    # People also claim prizes and land, and disasters claim lives.
    after=r"(?! (?:[\w,'-]+ ){0,4}(?:lives|life|victims?|victory|title|prize|medal|throne|crown|seat"
    r"|win|gold|benefits?)\b)(?! (?:for|of|on|against|by|was|were|is|are)\b)",
    unless=rf"{_DETERMINER}|{_CONFIRMED}",
)
_add(
    _CLAIMED,
    Reach.SPEECH,
    _verbs("believe suspect speculate fear assume reckon") + " think thinks thought",
    after=rf"{_COMPLEMENT}| (?!{_PREPOSITION})\S+ \S+",
    unless=rf"we|{_DETERMINER}",
)
_add(
    _CLAIMED,
    Reach.SPEECH,
    _verbs("argue assert maintain boast"),
    after=rf"{_COMPLEMENT}| the (?:\w+ ){{1,2}}\w+ed\b",
    unless=r"we|(?:results|data|findings) (?:\w+ )?",
)
_add(
    _CLAIMED,
    Reach.CLAUSE,
    _verbs("deny dispute doubt"),
    after=rf"{_COMPLEMENT}| \w+ing\b| (?:any|ever|he|she|they|{ACCOUNT})\b",
    unless=rf"no|little|{_DETERMINER}|{_BE}",
)
_add(
    _CLAIMED,
    Reach.CLAUSE,
    "heard hear",
    before=r"you(?:'ve| have| may have| might have| may| will) (?:\w+ly )?",
)
_add(_DOUBTED, Reach.SPEECH, "allegedly reportedly supposedly purportedly reputedly ostensibly")
_add(_DOUBTED, Reach.PREDICATE, "alleged purported supposed rumoured rumored suspected", before=_DETERMINER)
_add(_DOUBTED, Reach.PREDICATE, _verbs("accuse"), after=r"(?: [^,;]{1,60}?)? of\b")
_add(
    _DOUBTED,
    Reach.PREDICATE,
    "charged charges indicted",
    after=r"(?: [\w ]{1,40}?)? (?:with|on charges)\b(?! (?:an? |the )?(?:task|duty|job|fee|toll|responsib))",
    unless=r"\w+ly|convicted (?:\w+ ){0,3}",
)
_add(
    _DOUBTED,
    Reach.PREDICATE,
    "suspected suspicion charges",
    after=r" of\b",
    unless=r"(?:convicted|guilty|sentenced) (?:\w+ ){0,3}",
)
_add(
    _DOUBTED,
    Reach.PREDICATE,
    "trial investigation investigated probed indicted sued",
    before=rf"on|under|stands?|{_BE}",
    after=r" (?:for|over)\b",
)
_add(
    _DOUBTED,
    Reach.CLAUSE,
    "evidence proof",
    before=r"(?:is|'s|\w+'s) (?:no|little) (?:\w+ )?|without",
    after=r",? that\b| to (?:suggest|show|support)\b",
)
_add(
    _DOUBTED,
    Reach.CLAUSE,
    "confirm confirmed verify verified",
    before=r"(?:not|\w+n't|unable to|yet to|declined to|refused to) (?:\w+ )?",
    after=r" that\b",
)

_add(_DOUBTED, Reach.PREDICATE, "apparently seemingly", unless=_DETERMINER)
_add(_DOUBTED, Reach.CLAUSE, "suggested", before=rf"it (?:has |had )?{_BE}", after=_THAT)
_add(_DOUBTED, Reach.PREDICATE, _verbs("blame sue"), after=r" [^,;]{1,40}? (?:for|over) \w+ing\b")
_add(_DOUBTED, Reach.PREDICATE, "acquitted cleared", after=r" of \w+ing\b")
_add(_CLAIMED, Reach.SPEECH, "heard", before=r"court|jury|inquest|tribunal|trial")
_add(_CLAIMED, Reach.SPEECH, _verbs("joke quip pretend imagine dream"), after=_THAT)
_add(_CLAIMED, Reach.CLAUSE, "telling", before=rf"{HEARSAY}|messages?")
_add(_CLAIMED, Reach.CLAUSE, "reports", before=r"^", after=r" of\b")
_add(_DOUBTED, Reach.PREDICATE, "blamed", before=rf"{_BE}|sometimes", after=r" for\b")
_add(_CLAIMED, Reach.CLAUSE, "charge charges", after=r" that\b", unless=_DETERMINER)
_add(
    _CLAIMED,
    Reach.CLAUSE,
    "rumour rumours rumor rumors speculation allegations claims",
    before=rf"there {_BE}|amid",
)
_add(_DOUBTED, Reach.SENTENCE, "if", after=r" (?:you believe|[\w ]{1,30} (?:is|are) to be believed)")

# Neutral quotation. The speaker can make it firmer or weaker.
_add(_SAID, Reach.SPEECH, "according", after=r" to\b", unless=r"\w+ed")
_add(
    _SAID, Reach.SPEECH, "say says said saying", unless=r"(?<!forward )(?<!on )to|the|(?:i|we|you) (?:\w+ )?"
)
_add(
    _SAID,
    Reach.SPEECH,
    "tell tells told telling",
    after=rf"[^,;]{{1,50}}?(?: that\b|, ?\"|:| (?:he|she|they|it) )|{_BARE_CLAUSE}"
    rf"| (?:the )?(?:(?!{_SUBJECT}|{_PREPOSITION})\w+ ){{1,3}}{_SUBJECT}",
    unless="most|more|an?",
)
_OTHER_SPEECH = (
    _verbs("state add comment remark recall testify warn complain reply tweet post opine")
    + " write writes wrote reads"
)
_add(_SAID, Reach.SPEECH, _OTHER_SPEECH, after=_QUOTED, unless=rf"we|{_DETERMINER}|united|{_BE}")
_add(
    _SAID,
    Reach.SPEECH,
    "told tells wrote writes added stated testified warned recalled argued tweeted",
    before=r"(?:,\"?|\") (?:he|she|they|(?:the|an?|one) [\w-]+(?: \w+)?) ",
    after=rf"{_TAG_END}|(?<=told)",
)
_add(_SAID, Reach.SPEECH, "told", before=_TAG, after=r" (?:[\w'-]+ ?){1,5}\.?$")
_add(
    _CLAIMED,
    Reach.CLAUSE,
    "word",
    before=r"^(?:the)?",
    after=r"(?: on the street| in \w+)? (?:is|has it|was|spread) that\b",
)
_add(
    _RELIED,
    Reach.SPEECH,
    _verbs("state report announce suggest indicate show declare") + " goes",
    unless=_DETERMINER,
)

# Possibilities, questions and plans.
_add(
    _POSSIBLE,
    Reach.PREDICATE,
    "may might",
    after=r" (?!\d|and\b|of\b|to\b|in\b|the\b)[a-z]",
    unless=rf"in|on|by|since|until|last|next|early|late|\d+|{_DETERMINER}(?<!this)(?<!that)",
)
_add(
    _POSSIBLE,
    Reach.PREDICATE,
    "could",
    after=r" (?!not\b|only\b|no\b|never\b|hardly\b|barely\b|see\b|hear\b)",
    unless=r"(?:so|so that|before|until|where|which|who|than|as) (?:\w+ ){0,2}",
)
_add(_POSSIBLE, Reach.PREDICATE, "would", after=r" (?:not |never )?have \w+(?:ed|en|t)\b", unless=r"than \w+")
_add(
    _PLANNED,
    Reach.PREDICATE,
    "would",
    before=r"(?:bill|plans?|proposals?|scheme|draft|amendment|project|measure)\b[^.;]{0,30}",
)
_add(
    _POSSIBLE,
    Reach.PREDICATE,
    "possibly perhaps maybe conceivably hypothetically",
    after=r"(?! (?:best|the (?:most|best)|most)\b)",
)
_add(
    _POSSIBLE,
    Reach.CLAUSE,
    "possible possibility chance conceivable hypothesis unlikely",
    after=r" that\b",
    unless=_CONFIRMED + r"|consistent with \w+",
)
_add(_POSSIBLE, Reach.CLAUSE, _verbs("hypothesize hypothesise predict forecast"), after=_THAT)
_add(_POSSIBLE, Reach.SENTENCE, "suppose imagine assuming", before=r"^|^let's|^let us")
_add(
    _ASKED,
    Reach.PREDICATE,
    "whether",
    unless=r"regardless of|irrespective of|matter|,",
    after=r"(?! or not| \w+ed (?:as|by|in)\b)",
)
_add(
    _ASKED,
    Reach.PREDICATE,
    "if",
    before=r"(?:ask|wonder|know|unclear|see|determin|test|investigat|check|sure|say)\w* (?:\w+ )?",
)
_add(
    _POSSIBLE,
    Reach.SENTENCE,
    "if unless",
    unless=r"even|as|few,?|little,?|rarely,?",
    after=r"(?! (?:any|not|ever|only|necessary|so|you)\b)",
)
_add(
    _POSSIBLE,
    Reach.SENTENCE,
    "should had were",
    before=r"^",
    after=r" [^?]{1,100}, [^?]{0,60}\b(?:would|will|could)\b",
)
_add(
    _PLANNED,
    Reach.PREDICATE,
    _verbs("intend hope aim want propose promise pledge vow threaten expect prepare")
    + " plan plans planned planning proposal proposals seeks seeking",
    after=rf" to\b|{_THAT}",
    unless=r"we (?:\w+ )?",
)
_add(
    _PLANNED,
    Reach.PREDICATE,
    "plans planning proposes proposed proposing considering mulling weighing expects",
    after=r" (?:an?|for|\w+ing|new)\b",
    unless="^",
)
_add(
    (Voice.SPECULATIVE, Kind.FUTURE),
    Reach.PREDICATE,
    "will",
    after=r" (?!not\b|never\b|of\b|to\b)",
    unless=_DETERMINER + "(?<!this)(?<!that)",
)
_add(
    _PLANNED,
    Reach.PREDICATE,
    "is are",
    after=r" to (?!be\b|the\b|an?\b|blame\b)",
    unless=r"(?:aim|goal|purpose|role|function|job|task|idea|way|objective|point|mission|it|that|this"
    r"|as)s?\b[^,;]{0,40}",
)
_add(_PLANNED, Reach.PREDICATE, "should ought", unless="^")
_add(_PLANNED, Reach.PREDICATE, _verbs("urge"), after=r"[^,;]{0,40}? to\b")
_add(_PLANNED, Reach.PREDICATE, _verbs("call"), after=r" (?:on|for) [^,;]{1,40}? to\b")
_add(_PLANNED, Reach.PREDICATE, "planned proposed", before=_DETERMINER)
_add(
    _PLANNED,
    Reach.PREDICATE,
    "set due scheduled slated poised about projected forecast predicted tipped",
    before=_BE,
    after=r" to (?!the\b|an?\b)(?:be|have|open|close|start|begin|[a-z]+(?<!ing)(?<!ion)(?<!s) (?:an?"
    r"|the|in|on|by|next|its|to|at))\b",
)
_add(_POSSIBLE, Reach.PREDICATE, "likely unlikely", after=r" to\b", unless=r"more|less|most|least|as|equally")
_add(
    _PLANNED,
    Reach.PREDICATE,
    _verbs("offer") + " looking",
    after=r" to (?!the\b|an?\b|all\b|\w+s\b)",
    unless=r"was|were|been",
)
_add(
    _PLANNED,
    Reach.PREDICATE,
    "pressure calls talks permission application bid campaign",
    after=r" to (?!the\b|an?\b)",
    before=r"under(?: \w+)?|in|fac\w+(?: \w+)?|(?:appl|ask|seek|sought)\w* (?:for )?(?:\w+ )?|launched an?",
)
_add(_PLANNED, Reach.PREDICATE, "want wants", after=r" [^,;]{1,30}? to\b")
_add(
    _PLANNED,
    Reach.PREDICATE,
    "draft",
    after=r" (?:law|bill|by-?law|rules?|plan|budget|regulations?|legislation)\b",
)
_add(
    _POSSIBLE,
    Reach.PREDICATE,
    "nearly almost",
    after=r" \w{3,}ed\b(?<!doubled)(?<!tripled)(?<!halved)(?<!quadrupled)(?<!hundred)",
    unless=_BE,
)
_add(
    _PLANNED,
    Reach.SENTENCE,
    "planned proposed envisaged",
    before=r"is|are|being|ha(?:s|ve) been",
    after=r"(?! (?:to|that|by|as)\b)",
)
_add((Voice.SPECULATIVE, Kind.FUTURE), Reach.PREDICATE, "going", before=_BE, after=r" to (?!the\b|an?\b)")
_add(_POSSIBLE, Reach.SENTENCE, "provided providing", before=r",|(?:would|will) [^.;]+", after=r" that\b")
