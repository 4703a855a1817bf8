"""How a source presents a statement, from the sentence and its surroundings."""

from collections.abc import Sequence

from corrobora.logic.segments import Segment
from corrobora.logic.voice import surroundings
from corrobora.logic.voice.bearing import is_about_words, strongest, voice_within
from corrobora.logic.voice.frames import reports_words
from corrobora.logic.voice.voices import Voice, Voicing


def voice_of(segments: Sequence[Segment], position: int, claim: str, title: str | None = None) -> Voicing:
    """How the source presents the part of the segment at `position` that bears on the claim.

    A frame that the claim carries too ("The union says...", "X may cause Y") is itself asserted.
    """
    if found := surroundings.planted(segments, position) or surroundings.labelled(segments, position):
        return found
    sentence = segments[position].plain
    voicing = Voicing(voice_within(sentence, claim))
    if voicing.voice is Voice.DEBUNKED:
        return voicing
    if voicing.voice is Voice.ASKED:
        return surroundings.answered_no(segments, position) or voicing

    opening = surroundings.introduced(segments, position)
    if opening and not (opening.voice is Voice.REPORTED and is_about_words(claim)):
        voicing = opening if strongest(voicing.voice, opening.voice) is not voicing.voice else voicing
    if voicing.voice is Voice.ASSERTED and reports_words(sentence):
        return voicing  # A reply answers those words, and the claim is about something else.
    if voicing.voice is Voice.ASSERTED and surroundings.listed_as_myth(segments, position, title):
        voicing = Voicing(Voice.ALLEGED)
    framed = voicing.voice in (Voice.REPORTED, Voice.ALLEGED)
    answer = surroundings.answered(segments, position, framed)
    if answer and (framed or answer.voice is not Voice.ASSERTED):
        return answer
    return voicing
