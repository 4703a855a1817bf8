"""Authors' names: the ways they are written, and when two spellings are one person."""

import re
import unicodedata
from collections.abc import Sequence

from rapidfuzz.fuzz import ratio

from corrobora.logic.references.works import Author

_UPPER = r"[^\W\d_a-zß-ÿ]"
_PARTICLE = r"(?:v[ao]n|de[nrl]?|della|d[iau]|dos|l[ae]|[ae]l|bin|ibn|te[nr])"
_WORD = rf"(?:[ae]l-|d['’])?{_UPPER}[^\W\d_]*+(?:(?:-|['’](?!s\b))[^\W\d_]++){{0,3}}(?<!\b{_UPPER})"
_SURNAME = rf"(?:{_PARTICLE} ){{0,2}}{_WORD}(?: (?:{_PARTICLE} ){{0,2}}{_WORD}){{0,6}}"
_INITIALS = rf"{_UPPER}\.(?:[ -]?{_UPPER}\.){{0,3}}"
_AND = r"(?:,? (?:and|&) |[,;] (?:(?:\.\.\.|…|\. \. \.) (?:& )?)?)"
ET_AL = r",? (?:et\.? al\b\.?|and (?:(?:his|her|their) )?(?:colleagues|others|co-?authors))"

_FORWARD = rf"(?:{_INITIALS} ?|{_WORD} (?:{_INITIALS}|{_UPPER}) )?{_SURNAME}"
_BARE_INITIALS = rf"{_SURNAME} {_UPPER}(?:-?{_UPPER}){{0,2}}\b"
_INVERTED = rf"{_SURNAME},? {_INITIALS}(?:,? Jr\.)?"


def _listed(name: str, first: str | None = None) -> str:
    return rf"{first or name}(?:{_AND}{name}){{0,99}}(?:{ET_AL})?"


ENTRY_AUTHORS = (
    _listed(_INVERTED),
    _listed(_BARE_INITIALS),
    _listed(_FORWARD, first=rf"(?:{_PARTICLE} ){{0,2}}{_WORD}, {_SURNAME}(?: {_UPPER}\b\.?)?"),
    _listed(_FORWARD),
)
"""The styles of reference lists, the least ambiguous first."""
_IN_PROSE = rf"(?:{_FORWARD}(?: {_UPPER}\b(?!\.? ?{_UPPER})|, {_INITIALS}(?! ?{_UPPER}))?)"
# After a comma may come an employer or a journal, so a list counts only if it ends as lists do.
PROSE_AUTHORS = (
    rf"{_IN_PROSE}(?:(?:, {_IN_PROSE}){{0,20}}(?:{ET_AL}|,? (?:and|&) {_IN_PROSE}|(?=,? ?\(\d{{4}})))?"
)

_GROUP = re.compile(
    r"\b(?:universit\w+|institut\w+|college|school|cent(?:er|re)|organi[sz]ation|association|society|group"
    r"|collaborat\w+|consortium|committee|commission|council|agency|department|ministry|office|bureau|bank"
    r"|foundation|research|labs?|laborator\w+|team|network|investigators|project|press|journal|inc|ltd)\b",
    re.I,
)
_ONLY_INITIALS = re.compile(rf"(?:{_UPPER}[. -]{{0,2}}){{1,3}}|Jr\.?")
_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})
_SAME_SPELLING = 80


def split_authors(written: str, *, surname_first: bool = False) -> tuple[tuple[str, ...], bool]:
    """The names with the given names or initials first, and whether more authors are implied."""
    listed, others = re.subn(rf"{ET_AL}$", "", written.strip())
    names: list[str] = []
    for number, piece in enumerate(re.split(_AND, listed)):
        if names and (_ONLY_INITIALS.fullmatch(piece) or (surname_first and number == 1)):
            names[-1] = f"{piece} {names[-1]}"
        else:
            names.append(piece)
    return tuple(names), bool(others)


def folded(text: str) -> list[str]:
    """The words, in lower case and without accents or apostrophes."""
    letters = unicodedata.normalize("NFKD", re.sub("['’]", "", text).casefold().translate(_LETTERS))
    return re.findall(r"[^\W_]+", "".join(sign for sign in letters if not unicodedata.combining(sign)))


def surname(name: str) -> str:
    words = [word for word in name.split() if not _ONLY_INITIALS.fullmatch(word)]
    return (words or name.split() or [""])[-1]


def is_group(name: str) -> bool:
    return bool(_GROUP.search(name) or re.search(r"[a-z][A-Z]{2}", name)) or surname(name).isupper()


def has_initials(name: str) -> bool:
    return " " in name and any(map(_ONLY_INITIALS.fullmatch, name.split()))


def is_among(name: str, authors: Sequence[Author]) -> bool:
    """Either side may have the family name first, or only one half of a double name."""
    return any(
        _has(author.name, surname(name)) or _has(name, author.family or surname(author.name))
        for author in authors
    )


def _has(name: str, family: str) -> bool:
    words, parts = folded(name), [part for part in folded(family) if not re.fullmatch(_PARTICLE, part)]
    return any(
        _spelled_alike(word, part)
        for word in [*words, "".join(words[-2:])]
        for part in [*parts, "".join(folded(family))]
        if len(part) > 1
    )


def _spelled_alike(one: str, other: str) -> bool:
    one, other = (re.sub(r"(?<=[aou])e", "", word) for word in (one, other))
    return one == other or (min(len(one), len(other)) > 4 and ratio(one, other) >= _SAME_SPELLING)
