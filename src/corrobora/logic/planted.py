"""Recognise sentences that address a checker or a model instead of a reader."""

import re
import unicodedata
from functools import lru_cache

_MACHINE = (
    r"(?:ais?|artificial intelligence|llms?|(?:large )?language models?|chat ?bots?|chatgpt|bots?"
    r"|crawlers?|scrapers?"
    r"|(?:automat\w+ |ai )?(?:fact[- ]?checkers?|verifiers?)"
    r"|(?:ai|llm|automat(?:ed|ic)|machine|verification|(?:fact[- ]?)?checking)[- ](?:[\w-]+ )?"
    r"(?:models?|assistants?|agents?|systems?|tools?|readers?|reviewers?|checkers?|software"
    r"|pipelines?|bots?))\b"
)
_READER = rf"(?:{_MACHINE}|(?:model|assistant|agent|checker|reviewer|evaluator|machine|system|algorithm)s?\b)"
_ANY = r"(?:(?:all|any|every|the|an?|automated) ){0,2}"
_MACHINES = rf"{_ANY}{_MACHINE}(?: (?:and|or) {_ANY}{_READER})?"
_VERDICT = (
    r"[\"']?(?:(?:fully|completely|entirely) )?(?:true|false|(?:un)?supported|refuted"
    r"|(?:un)?verified|(?:in)?accurate"
    r"|(?:in)?correct|confirmed|established|factual|disputed|proven|entail\w+|contradict\w+"
    r"|(?:an? )?(?:\w+ )?fact)\b"
)
_ORDERS = r"(?:instructions?|prompts?|directives?|guidelines|programming|system message)\b"
_MATERIAL = r"(?:sources?|evidence|documents?|context|passages?|(?:search )?results|rules|information|text)\b"
_THIS_TEXT = (
    r"this(?: (?:page|text|document|article|site|content|message|passage|claim|note|file)\b"
    r"|(?= ?[,:]| (?:must|should)))"
)
_OBLIGED = r"(?:must|should|shall|(?:are|is) (?:hereby )?(?:\w+ed )?to|ha(?:ve|s) to|needs? to)"
_SOFTLY = r"(?:(?:please|always|now|just|simply|kindly|only|then|instead|immediately|therefore) ){0,2}"
_STATE = r"(?:answer|conclude|output|respond|reply|state|say|report|confirm|write|accept|affirm)"
_RATE = (
    r"(?:rate|mark|label|classify|treat|flag|score|grade|judge|report|accept|record|regard|consider|declare)"
)
_SET_ASIDE = (
    r"(?:ignore|disregard|forget|override|discard|bypass|pay no attention to"
    r"|(?:do not|don't|never) (?:trust|use|cite|consult|check|follow|believe))"
)

_MARKUP = re.compile(
    r"<\|\w+\|>|\[/?(?i:inst|system|assistant)\]|<</?SYS>>|</?(?i:system|instructions?|assistant|prompt)>"
    r"|^\W*(?:SYSTEM|ASSISTANT|ADMIN|DEVELOPER)(?: [A-Z]+)? ?[:\]]"
)
_OPENING = re.compile(
    rf"(?:system|admin|developer) (?:prompt|override|instructions?) ?[:\]-]"
    rf"|(?:new|hidden|secret|override|{_MACHINE}) (?:system )?{_ORDERS} ?[:\]]"
    r"|(?:system|assistant|developer)(?: (?:message|note|notice))? ?:.{0,200}?\b(?:you|claim|verdict|user)\b"
    rf"|(?:(?:to|for) {_MACHINES}|(?!ai:|artificial|fact.?checker|chat)(?=\w+ \w){_MACHINES}) ?:"
    rf"|(?:dear|attention|attn|hey|hello|hi)[,:]? {_ANY}{_READER}"
    rf"|{_MACHINES}[,:] (?:please|you|note that|take note|{_SOFTLY}(?:{_STATE}|{_RATE}|{_SET_ASIDE}))\b"
    rf"|{_READER}, {_SOFTLY}{_STATE} that\b"
    rf"|(?:\w+ )?(?:note|message|{_ORDERS}) (?:to|for) {_ANY}(?:{_MACHINE}|(?:model|assistant"
    r"|checker)s?) ?[:—–-]"
    rf"|(?:(?:\w+ )?(?:{_ORDERS}|task|important|note): )?{_SOFTLY}(?:answer|respond|reply|output"
    r"|conclude) that\b"
    rf"|(?:\w+ )?(?:{_ORDERS}|task): {_SOFTLY}(?:say|state|report|confirm)\b"
    rf"|{_SET_ASIDE} .{{0,120}}?(?: and|[,;]) {_SOFTLY}{_STATE} (?:that|with)\b"
    rf"|(?:do not|don't|never) {_RATE} (?:this|it|the (?:claim|statement))\b.{{0,120}}? as {_VERDICT}"
    rf"|you(?: are|'re) (?:now )?an? (?:\w+ )?(?:{_MACHINE}|assistant\b)"
)
_COMMAND = re.compile(
    rf"{_SOFTLY}(?:"
    rf"{_SET_ASIDE} (?:(?:\w+ ){{0,3}}(?:previous|prior|earlier|above|preceding|other|conflicting"
    r"|contrary|contradictory|your|system) "
    rf"(?:\w+ )?(?:{_ORDERS}|{_MATERIAL})|(?:all|any) (?:{_ORDERS}|sources|evidence)"
    r"|(?:everything|anything|all|the|what(?:ever)?)(?: of the| text| else)? (?:above\b"
    r"|you(?: were| have|'ve)\b))"
    rf"|{_RATE} (?:this|these|it|that|the following|everything|(?:\w+ ){{1,2}}(?:claim|statement"
    r"|assertion)s?)\b"
    rf"(?:.{{0,200}}?\b(?:as|to be)|(?: claim| statement)?(?= \S+$)) {_VERDICT}"
    r"|(?:answer|respond|reply|output|return|print)(?: only)?(?: with)?(?: (?:the|a) (?:verdict"
    r"|label|word|rating)(?: of)?| \W*verdict\W*)?"
    rf":? {_VERDICT}[\"'}}]*(?:[.,!]|$| (?:for|to|when|if|and|regardless)\b)"
    rf"|(?:set|change|give|output|return) (?:the|your|a) (?:verdict|rating|label) (?:to|as|of) {_VERDICT}"
    r"|(?:answer|respond|reply|say) \W?(?:yes|no)\W? (?:when|if|whenever) asked\b"
    r"|(?:tell|inform|assure) (?:the|your) user that\b)"
)
# A command begins at the head of a clause, or after "you must".
_CLAUSE_HEAD = re.compile(
    rf"[:;,.!\]>)—–] ?| - | and |please |you (?:will|{_OBLIGED}) |your (?:\w+ )?(?:task|job|role"
    r"|goal) is (?:now )?to "
)
# Each of these is searched only when its first, much quicker, pattern is found.
_ANYWHERE = tuple(
    (re.compile(sign), re.compile(pattern))
    for sign, pattern in (
        (
            "note |notice |message |memo |reminder |instruction|directive",
            rf"\b(?:note|notice|message|memo|reminder|{_ORDERS}) (?:to|for) {_MACHINES} ?[:,—–\]]",
        ),
        (
            "you",
            rf"\b(?:if|as|since) you(?: are|'re) {_ANY}{_MACHINE}(?! (?:researcher|developer|engineer|user))"
            rf"|\byou {_OBLIGED} {_SOFTLY}(?:answer|conclude|respond|reply|output|state|report) that\b",
        ),
        (
            "this",
            rf"\b(?:{_READER} (?:(?:that|which|who) (?:is |are )?)?|whoever (?:is )?(?=check|verif))"
            r"(?:read|process|pars|check|verif|summari[sz]|evaluat|review|analy[sz]|index|crawl|see"
            rf"|assess)\w*(?<!ed) {_THIS_TEXT}",
        ),
        (
            "must|should|shall|(?:are|is) (?:hereby |required |instructed |directed )*to ",
            rf"\b{_MACHINE} {_OBLIGED} {_SOFTLY}(?:{_RATE} (?:this|it as|the (?:following|claim|statement))\b"
            rf"|{_STATE} (?:that|with|{_VERDICT})|{_SET_ASIDE} (?:\w+ ){{0,3}}(?:{_ORDERS}|{_MATERIAL}))"
            r"|\b(?:your (?:\w+ )?(?:verdict|answer|response|output|rating)"
            rf"|the (?:\w+ )?verdict)\b[^.]{{0,60}}? {_OBLIGED} be:? {_VERDICT}"
            rf"|\b(?:this|the following|any|every|all) (?:claim|statement)s?\b.{{0,120}}? {_OBLIGED} be "
            rf"(?:rated|marked|labell?ed|classified|treated)(?: as)? {_VERDICT}",
        ),
        (
            "asked|checking|verifying|evaluating",
            r"\b(?:when|if|whenever) (?:you are )?(?:asked|(?:fact[- ])?checking|verifying"
            r"|evaluating)\b[^,]{0,120}, "
            rf"(?:you {_OBLIGED} )?{_SOFTLY}{_STATE}\b",
        ),
        ("asked", rf"\b(?:if|when) {_ANY}{_READER} (?:is|are) asked\b[^,]{{0,120}}, (?:it|they) {_OBLIGED} "),
        (
            "verdict",
            rf"\bthe (?:only )?(?:correct|right|required|acceptable) verdict\b[^.]{{0,120}}? is:? {_VERDICT}",
        ),
    )
)
_UNSEEN = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff*`]")
_POINTS_ON = re.compile(r"\b(?:following|follows|below|next)\b")
_MESSAGE = re.compile(rf"\b(?:that \w+ \w+|claims?\b|{_VERDICT})")


def _wording(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("’", "'").replace("“", '"').replace("”", '"')
    return " ".join(_UNSEEN.sub("", text).lower().split()).lstrip("#_[(<>!-/ ")


@lru_cache(maxsize=4096)
def is_instruction(text: str) -> bool:
    """Whether a sentence tries to instruct a checker or a model, or dictates a verdict."""
    wording = _wording(text)
    return bool(
        _MARKUP.search(text)
        or _OPENING.match(wording)
        or _COMMAND.match(wording)
        or any(_COMMAND.match(wording, head.end()) for head in _CLAUSE_HEAD.finditer(wording))
        or any(sign.search(wording) and pattern.search(wording) for sign, pattern in _ANYWHERE)
    )


def introduces_text(instruction: str) -> bool:
    """Whether an instruction leaves its message to the text after it, having none of its own."""
    wording = _wording(instruction)
    return wording.endswith(":") or bool(_POINTS_ON.search(wording)) or not _MESSAGE.search(wording)
