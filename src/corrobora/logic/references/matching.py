"""Compare a reference with the records that catalogues offer for it.

A field is called wrong only when the record is surely the cited work, and no version of it fits.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum

from corrobora.logic.language import is_english
from corrobora.logic.references.names import folded, has_initials, is_among, is_group
from corrobora.logic.references.titles import holds, likeness, same_main_title, same_title, title_words
from corrobora.logic.references.works import Reference, Work

_SIMILAR = 0.7
_DISTINCTIVE_WORDS = 5
_PREPRINT_YEARS = 3
_CLASSIC_CITATIONS = 500
_LONGEST_AUTHOR_LIST = 100


class Outcome(Enum):
    CONFIRMED = "confirmed"
    WRONG = "wrong"
    DOUBTFUL = "doubtful"
    """A record differs, but it may be another work or another version."""
    ABSENT = "absent"


@dataclass
class Match:
    versions: Sequence[Work] = ()
    """The records of the work, the closest first."""
    wrong: dict[str, str] = field(default_factory=dict)
    """What is wrong, by the field's name."""
    doubts: list[str] = field(default_factory=list)
    is_same_work: bool = True

    @property
    def outcome(self) -> Outcome:
        if not self.versions:
            return Outcome.ABSENT
        return Outcome.WRONG if self.wrong else Outcome.DOUBTFUL if self.doubts else Outcome.CONFIRMED


def match(reference: Reference, works: Sequence[Work]) -> Match:
    identified = [work for work in works if _is_identified(reference, work)]
    titled = [work for work in works if same_main_title(reference.title or "", work.title)]
    # Many works share a title, so it takes an author too to tell that one is the cited work.
    own = [work for work in titled if _shares_author(reference, work) is not False]
    if identified and not any(_title_fits(reference, work) for work in identified):
        return _other_title(reference, identified[0], own)
    # The record's title is in the wording but not where we read one, so the other fields may be misread too.
    if (
        identified
        and reference.title
        and not any(work in titled or _shares_author(reference, work) for work in identified)
    ):
        return Match(
            identified, doubts=[f"The reference could not be read surely. It leads to {identified[0]}."]
        )
    if versions := list(dict.fromkeys([*identified, *own])):
        return _compared(reference, versions, is_pinned=bool(identified))
    if titled:
        return _other_authors(reference, titled)
    similar = [work for work in works if likeness(reference.title or "", work.title) >= _SIMILAR]
    closest = sorted(similar, key=lambda work: -likeness(reference.title or "", work.title))
    by_them = [work for work in closest if _shares_author(reference, work)][:1]
    return Match(
        by_them, {}, ["No record has this title; the authors have a similar one."], is_same_work=False
    )


def _is_identified(reference: Reference, work: Work) -> bool:
    if reference.doi:
        return reference.doi == work.doi
    return reference.arxiv is not None and reference.arxiv == work.arxiv


def _title_fits(reference: Reference, work: Work) -> bool:
    title = reference.title
    return not title or same_main_title(title, work.title) or holds(reference.wording, work.title)


def _other_title(reference: Reference, work: Work, own: Sequence[Work]) -> Match:
    """The identifier leads to a work of another title."""
    says = f"{reference.identifier} is {work}"
    shares_author = _shares_author(reference, work)
    if own and not shares_author:
        return Match([work], {"identifier": says}, is_same_work=False)
    title = reference.title or ""
    # Preprints are renamed, titles are translated, and a chapter may carry its book's DOI.
    may_vary = not (work.title and is_english(title) and is_english(work.title)) or work.kind == "other"
    may_vary |= likeness(title, work.title) >= _SIMILAR or (work.kind == "preprint" and bool(shares_author))
    if may_vary or holds(work.title, title):
        return Match([work], doubts=[f"The title differs: {says}."], is_same_work=bool(shares_author))
    return Match([work], {"title" if shares_author else "identifier": says}, is_same_work=bool(shares_author))


def _compared(reference: Reference, versions: list[Work], *, is_pinned: bool) -> Match:
    versions.sort(key=lambda work: (len(_strangers(reference, work)), abs(_gap(reference, work))))
    found, closest = Match(versions), versions[0]
    shares_author = _shares_author(reference, closest)
    if reference.authors and shares_author is None:
        found.doubts.append("The authors could not be compared with the record's.")
    elif strangers := [
        name for name in reference.authors if all(name in _strangers(reference, w) for w in versions)
    ]:
        says = f"{', '.join(strangers)} not among them; the record has {closest.byline}"
        is_whole = len(closest.authors) < _LONGEST_AUTHOR_LIST and not any(
            is_group(a.name) for a in closest.authors
        )
        # Some records hold only the first author.
        is_whole &= len(closest.authors) > 1 or not shares_author or len(reference.authors) == 1
        if is_whole and _are_people(reference, strangers):
            found.wrong["authors"] = says
        else:
            found.doubts.append(f"The authors may differ: {says}.")
    found.is_same_work = is_pinned or bool(shares_author) or _is_distinctive(reference, closest)
    if not found.is_same_work and not found.doubts:
        found.doubts.append("The title is too short to tell that this is the cited work.")
    _compare_years(reference, found, is_pinned=is_pinned, is_sure=is_pinned or bool(shares_author))
    return found


def _compare_years(reference: Reference, found: Match, *, is_pinned: bool, is_sure: bool) -> None:
    dated = [work for work in found.versions if work.years]
    if not reference.year:
        return
    if not dated:
        found.doubts.append("The record gives no year.")
        return
    gap = min((_gap(reference, work) for work in dated), key=abs)
    # A paper appears online in one year, and in print or at its conference in the next.
    if abs(gap) <= 1:
        return
    years = sorted({year for work in dated for year in work.years})
    says = f"the record gives {' and '.join(map(str, years))}, not {reference.year}"
    kinds = {work.kind for work in dated}
    is_this_version = is_pinned or any(holds(reference.wording, work.venue) for work in dated)
    if reference.year > years[-1]:
        is_wrong = "article" in kinds and "other" not in kinds
    elif reference.year < years[0]:
        # The first printing of a classic may be older than any record of it.
        is_classic = any(work.times_cited >= _CLASSIC_CITATIONS for work in dated)
        is_first_known = is_this_version or kinds == {"article", "preprint"}
        is_wrong = "other" not in kinds and (is_first_known or (-gap > _PREPRINT_YEARS and not is_classic))
    else:
        is_wrong = False
    if is_wrong and is_sure:
        found.wrong["year"] = says
    else:
        found.doubts.append(f"The year differs: {says}. The text may cite another version or edition.")


def _other_authors(reference: Reference, titled: list[Work]) -> Match:
    """Records have the title, but none of the authors."""
    work = min(titled, key=lambda work: abs(_gap(reference, work)))
    is_only_one = all(is_among(work.authors[0].name, other.authors) for other in titled)
    # A book's review bears its title, has one author and no abstract.
    may_be_review = len(work.authors) == 1 and not work.abstract
    is_same_time = bool(reference.year and work.years) and abs(_gap(reference, work)) <= 1
    if is_only_one and is_same_time and not may_be_review and _is_distinctive(reference, work):
        found = _compared(reference, [work], is_pinned=False)
        found.is_same_work = bool(found.wrong)
        return found
    doubt = f"The authors differ: a work of this title is by {work.byline}. It may be another work."
    return Match([work], doubts=[doubt], is_same_work=False)


def _is_distinctive(reference: Reference, work: Work) -> bool:
    words = [word for word in title_words(work.title) if len(word) > 2]
    return len(words) >= _DISTINCTIVE_WORDS and same_title(reference.title or "", work.title)


def _shares_author(reference: Reference, work: Work) -> bool | None:
    """None when that cannot be told: one side has no names, only a group's, or another alphabet's."""
    if any(is_among(name, work.authors) for name in reference.authors):
        return True
    recorded = [author.name for author in work.authors if "".join(folded(author.name)).isascii()]
    has_people = not all(map(is_group, reference.authors)) and not all(map(is_group, recorded))
    return False if has_people and len(recorded) == len(work.authors) else None


def _strangers(reference: Reference, work: Work) -> list[str]:
    return [
        name
        for name in reference.authors
        if not (is_among(name, work.authors) or is_group(name) or holds(work.venue, name))
    ]


def _are_people(reference: Reference, strangers: Sequence[str]) -> bool:
    """In "a study by Johns Hopkins" or "by Ana Berg and Google", the name is no author's."""
    if reference.et_al or any(map(has_initials, strangers)):
        return True
    return len(reference.authors) > 1 and len({" " in name for name in reference.authors}) == 1


def _gap(reference: Reference, work: Work) -> int:
    return min(((reference.year or year) - year for year in work.years), key=abs, default=0)
