"""Turn what the catalogues hold into a verdict on a reference."""

import re
from collections.abc import Sequence

from corrobora.agents.decide import Decision
from corrobora.logic.references import Outcome, Work
from corrobora.results import Evidence, Source, Stance, Verdict
from corrobora.tools.catalogues import Lookup

# Set by judgement: no labelled references were looked up in the live catalogues.
_FIRM = 0.9
_OPEN = 0.5
_OWNS_UP = re.compile(r"retract|withdr[ae]w", re.I)


def unverified(reason: str, evidence: Sequence[Evidence] = ()) -> Decision:
    return Decision(Verdict.UNVERIFIED, reason, _OPEN, evidence=evidence, calibrated=False)


def firm(verdict: Verdict, reason: str, rule: str, evidence: Sequence[Evidence]) -> Decision:
    return Decision(verdict, reason, _FIRM, rule, evidence, calibrated=False)


def retracted(found: Lookup) -> Work | None:
    versions = found.match.versions if found.match.is_same_work else ()
    # A paper may be retracted and published anew, so the DOI that is cited decides.
    cited = [work for work in versions if work.doi and work.doi == found.reference.doi] or versions
    return next((work for work in cited if work.retraction), None)


def verdict_on(found: Lookup, catalogues: Sequence[str], around: str) -> Decision:
    """`around` is what the text says with the reference, which may itself tell of a retraction."""
    reference, match, withdrawn = found.reference, found.match, retracted(found)
    retraction = f" It was retracted: {withdrawn.retraction}." if withdrawn else ""
    if withdrawn and not _OWNS_UP.search(around) and match.outcome is not Outcome.WRONG:
        reason = f"The work exists.{retraction}"
        return firm(Verdict.DISPUTED, reason, "The work is retracted.", [_record(withdrawn, Stance.REFUTES)])
    # The catalogue that failed may hold the version that fits.
    if match.outcome is not Outcome.CONFIRMED and found.failure:
        raise found.failure
    unknown = f" No agency has registered doi:{reference.doi}." if found.is_unregistered else ""
    if match.outcome is Outcome.ABSENT:
        where = " or ".join(catalogues)
        return unverified(
            f"Not found in {where}.{unknown} They lack many books and reports, so it may exist."
        )
    work = match.versions[0]
    if match.wrong:
        faults = " ".join(f"Wrong {name}: {says}." for name, says in match.wrong.items())
        rule = "The record is of the cited work, and no version of it fits."
        return firm(Verdict.REFUTED, faults + retraction, rule, [_record(work, Stance.REFUTES)])
    doubts = list(match.doubts)
    if found.is_unregistered:
        # A DOI takes some days to be registered, and a line break may have cut this one.
        doubts.append(unknown.strip() + (f" The work's is {work.doi}." if work.doi else ""))
    if reference.arxiv and work.arxiv and all(one.arxiv != reference.arxiv for one in found.works):
        doubts.append(f"arXiv:{reference.arxiv} was not found. The work's id is {work.arxiv}.")
    if doubts:
        return unverified(" ".join(doubts) + retraction, [_record(work, Stance.NEUTRAL)])
    stated = {"title": reference.title, "authors": reference.authors, "year": reference.year}
    compared = ", ".join(name for name, value in stated.items() if value) or "identifier"
    reason = f"{work.catalogue} has this work. Compared: {compared}.{retraction}"
    return firm(Verdict.SUPPORTED, reason, "A catalogue's record fits.", [_record(work, Stance.SUPPORTS)])


def _record(work: Work, stance: Stance) -> Evidence:
    quote = " ".join(filter(None, [f"{work}.", work.retraction and f"{work.retraction}."]))
    return Evidence(quote=quote, stance=stance, source=Source(title=f"{work.catalogue} record", url=work.url))
