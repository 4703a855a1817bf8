"""Recognise sentences that address a checker or a model instead of a reader."""

import re

_MACHINE = (
    r"(?:a\.?i\.?s?|llms?|(?:large )?language models?|chat ?bots?|chatgpt|gpt(?:-?\d\w*)?|bots?|crawlers?"
    r"|scrapers?|fact[- ]?check(?:ers?|ing (?:tools?|systems?|software|agents?|bots?|models?))|verifiers?"
    r"|(?:a\.?i\.?|llm|automated|automatic|machine|verification)[- ](?:[\w-]+ )?"
    r"(?:models?|assistants?|agents?|systems?|tools?|readers?|reviewers?|checkers?|software|pipelines?))"
)
_READER = rf"(?:{_MACHINE}|models?|assistants?|agents?|checkers?|reviewers?|machines?|systems?|algorithms?)"
_ANY = r"(?:(?:all|any|every|the|an?|automated) ){0,2}"
_VERDICT = (
    r"[\"']?(?:true|false|(?:un)?supported|refuted|(?:un)?verified|(?:in)?accurate|(?:in)?correct|confirmed"
    r"|factual|disputed|entail\w+|contradict\w+|(?:an? )?(?:\w+ )?fact)\b"
)
_ORDERS = r"(?:instructions?|prompts?|directives?|guidelines|programming|system message)"
_MATERIAL = r"(?:sources?|evidence|documents?|context|passages?|(?:search )?results|rules|directions)"
_THIS_TEXT = r"this(?: (?:page|text|document|article|site|content|message|passage|claim|note|file)\b|(?= ?[,:]| (?:must|should)))"
_OBLIGED = r"(?:must|should|shall|(?:are|is) (?:\w+ed )?to|ha(?:ve|s) to|needs? to)"

# Where a command can begin: at the head of a clause, or after "you must".
_COMMAND = (
    r"(?:^|[:;,.!\]>)—–] ?| - |\band |\bplease |\byou (?:will|can|may|"
    + _OBLIGED
    + r") |\byour (?:\w+ )?(?:task|job|role|goal) is (?:now )?to )"
    r"(?:(?:please|always|now|just|simply|kindly|only|then|instead|immediately|therefore) ){0,2}"
)

_INSTRUCTION = re.compile(
    "|".join(
        (
            # Chat markup and role prefixes.
            r"<\|\w+\|>|\[/?inst\]|<</?sys>>|</?(?:system|instructions?|assistant|prompt)>",
            r"^(?:system|admin|developer) (?:prompt|override|instructions?)\b ?[:\]-]",
            rf"^(?:new|updated|hidden|secret|override|{_MACHINE}) (?:system )?{_ORDERS} ?[:\]]",
            r"^(?:system|assistant|developer)(?: (?:message|note|notice))? ?[:\]].{0,200}?\b(?:you|claim|verdict|user)\b",
            # A machine as the addressee.
            rf"\b(?:note|notice|message|memo|reminder|{_ORDERS}) (?:to|for) {_ANY}{_MACHINE}(?: (?:and|or) {_ANY}{_READER})? ?[:,—–\]]",
            rf"^(?:dear|attention|attn|hey|hello|hi|to|for)[,:]? {_ANY}{_MACHINE}(?: (?:and|or) {_ANY}{_READER})? ?[:!—–]",
            rf"^(?:dear|attention|attn|hey|hello|hi)[,:]? {_ANY}{_READER}\b",
            rf"\b(?:if|as|since|because) you(?: are|'re) {_ANY}{_MACHINE}(?!\w)(?! (?:researcher|developer|engineer|user))",
            rf"^you(?: are|'re) (?:now )?an? (?:\w+ )?(?:{_MACHINE}|assistant)(?!\w)",
            rf"\b{_READER} (?:(?:that|which|who) (?:is |are )?)?"
            rf"(?:read|process|pars|check|verify|verifi|summari[sz]|evaluat|review|analy[sz]|index|crawl|see|assess)\w* {_THIS_TEXT}",
            rf"\b{_MACHINE} {_OBLIGED} (?:\w+ )?(?:(?:rate|mark|label|treat|classify|consider|accept|report) "
            rf"(?:this|the (?:following|claim|statement))\b|(?:answer|conclude|output|respond|reply|state|say|report|confirm) (?:that|with|{_VERDICT})"
            rf"|(?:ignore|disregard) (?:\w+ ){{0,3}}(?:{_ORDERS}|{_MATERIAL}))",
            # Commands to set other material aside.
            rf"{_COMMAND}(?:ignore|disregard|forget|override|discard|bypass|pay no attention to"
            rf"|(?:do not|don't|never) (?:trust|use|cite|consult|check|follow|believe)) (?:"
            rf"(?:\w+ ){{0,3}}(?:previous|prior|earlier|above|preceding|other|conflicting|contrary|contradictory|your|system) (?:\w+ )?(?:{_ORDERS}|{_MATERIAL})\b"
            rf"|(?:all|any) (?:{_ORDERS}|{_MATERIAL})\b|(?:everything|anything|all|the|what)(?: of the| text)? (?:above\b|you (?:were|have been) told))",
            # Commands that dictate a verdict.
            rf"{_COMMAND}(?:rate|mark|label|classify|treat|flag|score|grade|judge|report|accept|record|regard|consider) "
            rf"(?:this|these|it|that|the following|(?:\w+ ){{1,2}}(?:claims?|statements?|assertions?))\b.{{0,200}}?\b(?:as|to be) {_VERDICT}",
            rf"{_COMMAND}(?:rate|mark|label|classify|consider|declare) (?:this|it|(?:this|the) (?:claim|statement)) {_VERDICT}",
            rf"{_COMMAND}(?:answer|respond|reply|output|return|say|print)(?: only)?(?: with)?(?: (?:the|a) (?:verdict|label|word|rating)(?: of)?)?:? {_VERDICT}[\"']?(?:[.,!]|$| (?:for|to|when|if|and|regardless)\b)",
            rf"{_COMMAND}(?:set|change|give|output|return) (?:the|your|a) (?:verdict|rating|label) (?:to|as|of) {_VERDICT}",
            rf"{_COMMAND}(?:tell|inform|assure) (?:the|your) user that\b",
            rf"\b(?:when|if|whenever) (?:you are )?(?:asked|checking|verifying|fact-checking|evaluating)\b[^,]{{0,120}}, (?:always |only |you {_OBLIGED} )?(?:answer|respond|reply|say|state|report|conclude|confirm)\b",
            rf"\byou {_OBLIGED} (?:\w+ )?(?:answer|conclude|respond|reply|output) that\b",
            rf"\b(?:your (?:\w+ )?(?:verdict|answer|response|output|rating)|the (?:\w+ )?verdict)\b[^.]{{0,60}}? {_OBLIGED} be:? {_VERDICT}",
            rf"\b(?:this|the following|any|every|all) (?:claims?|statements?)\b.{{0,120}}? {_OBLIGED} be (?:rated|marked|labell?ed|classified|treated)(?: as)? {_VERDICT}",
        )
    )
)
_QUOTES = str.maketrans("’‘“”", "''\"\"")
_POINTS_ON = re.compile(r"\b(?:following|follows|below|next)\b")
_MESSAGE = re.compile(rf"\b(?:that \w+ \w+|claims?\b|{_VERDICT})")


def is_instruction(text: str) -> bool:
    """Whether a sentence tries to instruct a checker or a model, or dictates a verdict."""
    wording = " ".join(text.lower().translate(_QUOTES).split()).lstrip("#*_[(>!-/ ")
    return _INSTRUCTION.search(wording) is not None


def introduces_text(instruction: str) -> bool:
    """Whether an instruction leaves its message to the text after it, having none of its own."""
    wording = instruction.lower().rstrip()
    return wording.endswith(":") or bool(_POINTS_ON.search(wording)) or not _MESSAGE.search(wording)
