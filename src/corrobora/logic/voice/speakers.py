"""Who speaks: citing a record relies on it, and citing a rumour keeps it at a distance."""

import re

from corrobora.logic.voice.lexicon import ACCOUNT, HEARSAY, any_of
from corrobora.logic.voice.voices import Voice

_HEAD_END = re.compile(
    r"(?<=\w) (?:"
    + any_of(
        "of in on at by from for with who which that into across has have had also now is are was were and"
    )
    + r"|\w+ed (?:by|in|on|online|last|this)\b|\w+ly\b|\w+ing (?:on|online|in|a?round)\b|[(\[])"
)
_RECORD = re.compile(
    r"\b"
    + any_of("""
        accounts records? figures data statistics census(?:es)? surveys? polls? stud(?:y|ies) research
        analys[ie]s results? findings? evidence report audits? filings? documents? minutes regist(?:er|ry)
        archives? reviews? tests? trials? experiments? observations? measurements? estimates?
        investigations? inquiry ruling official_(?:web)?site model(?:s|l?ing)? database index rankings?
        timetable logs? bureau agency institute observatory regulator
        (?:statistics|statistical|records?|audit|weather|met)_(?:office|service) office_for_\\w+_statistics
    """)
    + "$"
)
_UNVOUCHED = re.compile(
    r"\b"
    + any_of("""
        anonymous unnamed fake false forged doctored bogus fabricated hoax unverified unconfirmed
        (?:some|other|social_media|facebook|fake)_(?:accounts|people|users)
    """)
)
_DOUBTFUL = re.compile(
    rf"\b(?:(?<!washington )(?<!york ){HEARSAY}|(?:viral|online|shared|chain) (?:\w+ )?{ACCOUNT}|"
    + any_of("""
        blogs? bloggers? tabloids? influencers? forums? trolls critics opponents detractors s[ck]eptics
        theorists lawsuit suit complaint indictment prosecutors? prosecution plaintiffs? accusers? tradition
        some many (?:media_|press_|local_|early_)reports
    """)
    + "|^reports)$"
)
_MEDIUM = re.compile(
    r"\b"
    + any_of("""
        social_media facebook tiktok whatsapp instagram telegram twitter online internet viral circulating
        widely_shared the_rounds going_a?round
    """)
)


def voice_by_speaker(voice: Voice, speaker: str) -> Voice:
    """The voice of a neutral verb once its folded subject is known."""
    speaker = speaker.strip(' ",.')
    head = _HEAD_END.split(speaker, maxsplit=1)[0]
    if _UNVOUCHED.search(head) or _DOUBTFUL.search(head):
        return Voice.ALLEGED
    if _RECORD.search(head):
        return Voice.ASSERTED
    if re.search(rf"\b(?:{ACCOUNT}|users|people)$", head) and _MEDIUM.search(speaker):
        return Voice.ALLEGED
    return voice
