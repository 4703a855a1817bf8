"""Who says so: what a source asserts itself, and what it only quotes, alleges, asks or knocks down."""

from corrobora.logic.voice.attributions import Attribution, attribution
from corrobora.logic.voice.reading import voice_of
from corrobora.logic.voice.satire import is_satire
from corrobora.logic.voice.voices import Voice, Voicing

__all__ = ["Attribution", "Voice", "Voicing", "attribution", "is_satire", "voice_of"]
