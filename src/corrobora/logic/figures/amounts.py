"""The claim's quantities against the evidence's, stated or derived."""

from dataclasses import replace

from corrobora.logic.figures.aboutness import displaces, likeness, same_noun, same_time
from corrobora.logic.figures.agreement import Agreement, as_part, compare_quantities
from corrobora.logic.figures.bounds import Bound, is_denied
from corrobora.logic.figures.changes import Role, role_of
from corrobora.logic.figures.derived import CERTAIN, derive
from corrobora.logic.figures.findings import Edit, Finding, Rival
from corrobora.logic.figures.numerals import Form, spell
from corrobora.logic.figures.quantities import Quantity
from corrobora.logic.figures.reading import Mention, Reading
from corrobora.logic.figures.units import COUNT, PERCENT, RANK
from corrobora.logic.figures.words import stems

_Verdicts = dict[Mention[Quantity], Agreement]


def check_amounts(claim: Reading, evidence: Reading) -> list[Finding]:
    stated = [*evidence.quantities, *_parts_of_shares(evidence)]
    verdicts = {
        claimed: {found: _compare(claimed, claim, found, evidence) for found in stated}
        for claimed in claim.quantities
    }
    matches = {claimed: _match(claimed, verdicts[claimed]) for claimed in claim.quantities}
    used = {match.figure.start for match in matches.values() if match}
    findings = []
    for claimed, match in matches.items():
        quantity = claimed.figure
        if match:
            edits = _respell(claim.text, quantity, match.figure)
            findings.append(Finding(quantity.text, True, edits, working=_as_percent(match.figure, edits)))
        elif _appears_as_year(quantity, evidence):
            findings.append(Finding(quantity.text, True))
        else:
            unused = {f: verdict for f, verdict in verdicts[claimed].items() if f.figure.start not in used}
            findings.append(_unmatched(claimed, claim, evidence, unused))
    return findings


def _parts_of_shares(evidence: Reading) -> list[Mention[Quantity]]:
    parts = []
    for mention in evidence.quantities:
        for index in (0, 1) if mention.figure.out_of else ():
            part = as_part(mention.figure, index)
            parts.append(
                replace(mention, figure=replace(part, text=spell(part.value), start=part.start + index))
            )
    return parts


def _compare(
    claimed: Mention[Quantity], claim: Reading, found: Mention[Quantity], evidence: Reading
) -> Agreement:
    ours, theirs = claimed.figure, found.figure
    if ours.out_of and theirs.out_of and ours.out_of[1] == theirs.out_of[1]:
        ours, theirs = as_part(ours, 0), as_part(theirs, 0)
    elif ours.out_of and theirs.units == (COUNT,) and theirs.value == ours.out_of[0]:
        whole = any(m.figure.value == ours.out_of[1] for m in evidence.quantities)
        return Agreement.AGREES if whole else Agreement.UNRELATED
    verdict = compare_quantities(ours, theirs)
    if verdict is Agreement.UNRELATED:
        # A table or a list leaves the unit to its heading.
        bare = any(q.units == (COUNT,) and not q.counted and not q.incidental for q in (ours, theirs))
        return (
            Agreement.AGREES
            if bare and ours.value == theirs.value and ours.bound is theirs.bound
            else verdict
        )
    if verdict is Agreement.CONFLICTS and ours.per and theirs.per and ours.per != theirs.per:
        return Agreement.UNRELATED
    roles = {role_of(claim.text, ours), role_of(evidence.text, theirs)}
    if roles == {Role.CHANGE, Role.LEVEL}:
        return Agreement.UNRELATED
    identical = (ours.value, ours.bound) == (theirs.value, theirs.bound)
    if not identical and roles == {Role.EITHER, Role.LEVEL}:
        return Agreement.UNRELATED
    if not identical and roles == {Role.CHANGE, Role.PLAIN} and ours.units != (PERCENT,):
        return Agreement.UNRELATED
    if not identical and (is_denied(claim.text, ours.start) or is_denied(evidence.text, theirs.start)):
        return Agreement.UNCLEAR
    pointing = any(quantity.incidental and quantity.units[0] in (COUNT, RANK) for quantity in (ours, theirs))
    if pointing and not identical and same_noun(claimed, found) <= 0:
        return Agreement.UNRELATED
    # "Most" is too loose to overturn a figure.
    return (
        Agreement.UNCLEAR if theirs.incidental and theirs.units == (PERCENT,) and not identical else verdict
    )


def _match(claimed: Mention[Quantity], verdicts: _Verdicts) -> Mention[Quantity] | None:
    agreeing = [found for found, verdict in verdicts.items() if verdict is Agreement.AGREES]
    if not agreeing:
        return None
    best = max(
        agreeing, key=lambda found: likeness(claimed, found) + (found.figure.value == claimed.figure.value)
    )
    rivals = (found for found, verdict in verdicts.items() if verdict is Agreement.CONFLICTS)
    return None if any(displaces(claimed, rival, best) for rival in rivals) else best


def _appears_as_year(quantity: Quantity, evidence: Reading) -> bool:
    """A count such as 1,950 looks like a year when it is written without its comma."""
    return any(m.figure.text == str(quantity.value) and not m.figure.preposition for m in evidence.periods)


def _unmatched(claimed: Mention[Quantity], claim: Reading, evidence: Reading, verdicts: _Verdicts) -> Finding:
    quantity = claimed.figure
    stated = [
        f
        for f, verdict in verdicts.items()
        if verdict is Agreement.CONFLICTS and _may_refute(claimed, f, alone=len(verdicts) == 1)
    ]
    scores = {found: likeness(claimed, found) for found in stated}
    vague = [likeness(claimed, found) for found, verdict in verdicts.items() if verdict is Agreement.UNCLEAR]
    derived = [(d, compare_quantities(quantity, d.quantity)) for d in derive(claimed, claim, evidence)]
    for figure, verdict in derived:
        if verdict is Agreement.AGREES and not figure.reversal:
            if quantity.units[0].dimension == "times":  # "doubled" reads better than any figure
                working = figure.working
                if quantity.text.endswith("ed"):
                    working = f"{working[:-1]}, so it {quantity.text}."
                return Finding(quantity.text, True, working=working)
            edits = _respell(claim.text, quantity, figure.quantity)
            return Finding(quantity.text, True, edits, working=figure.working)
    if any(verdict is Agreement.UNCLEAR and not figure.reversal for figure, verdict in derived):
        return Finding(quantity.text, None if quantity.incidental else False)
    rivals = [
        Rival(found.figure.text, edits, score, _as_percent(found.figure, edits))
        for found, score in scores.items()
        if (not vague or score > max(vague)) and (edits := (_swap(claim.text, quantity, found.figure),))
    ]
    if any(figure.refutes and figure.likelihood >= CERTAIN for figure, _ in derived):
        rivals = []  # its terms are not rivals themselves
    for figure, verdict in derived:
        if figure.refutes and verdict is not Agreement.UNRELATED and not vague:
            edits = (_swap(claim.text, quantity, figure.quantity), *filter(None, [figure.reversal]))

            rivals.append(Rival(figure.quantity.text, edits, figure.likelihood, figure.working))
    return Finding(quantity.text, None if quantity.incidental else False, rivals=tuple(rivals))


def _may_refute(claimed: Mention[Quantity], found: Mention[Quantity], *, alone: bool) -> bool:
    if same_time(claimed, found) < 0:
        return False
    if claimed.figure.units not in ((COUNT,), (RANK,)) or same_noun(claimed, found) > 0:
        return True
    if same_noun(claimed, found) < 0 and abs(claimed.figure.value - found.figure.value) == 1:
        return False  # one of eight children has seven siblings
    # Counts of things with other names need more in common than being numbers.
    shared = claimed.clause_words & found.sentence_words
    needed = 2 if same_noun(claimed, found) < 0 or claimed.figure.units == (RANK,) else 1
    needed -= alone  # the passage has no other figure
    return len(shared) >= min(needed, len(claimed.clause_words - stems(" ".join(claimed.figure.counted))))


def _as_percent(found: Quantity, edits: tuple[Edit, ...]) -> str:
    reworded = found.out_of and edits and "%" in edits[0].text
    return f"{found.text} is {spell(found.value)}%." if reworded else ""


def _respell(claim: str, quantity: Quantity, found: Quantity) -> tuple[Edit, ...]:
    if quantity.text.lower() == found.text.lower() or is_denied(claim, quantity.start):
        return ()
    if quantity.out_of and found.units == (COUNT,):
        return ()
    bare = found.units == (COUNT,) and quantity.units != (COUNT,)
    if quantity.value == found.value and (bare or quantity.measures("rank") or quantity.measures("times")):
        return ()
    return (_swap(claim, quantity, found),)


def _swap(claim: str, quantity: Quantity, found: Quantity) -> Edit:
    text, end = found.text, quantity.end
    if text[0].isupper() and text[1:2].islower():
        text = text[0].lower() + text[1:]
    followed_by_of = claim.startswith(" of ", end)
    if found.out_of and followed_by_of:
        text = f"{spell(found.value)}%"
    if quantity.form is Form.MAGNITUDE and found.form is not Form.MAGNITUDE and followed_by_of:
        end += len(" of")
    elif quantity.counted and not followed_by_of and quantity.form is not found.form:
        # "one in four adults" becomes "25% of adults"
        shares = quantity.form is Form.FRACTION and found.units == (PERCENT,)
        text += " of" if shares or found.form is Form.MAGNITUDE else ""
    if (
        quantity.bound is Bound.OVER
        and quantity.text[0].isdigit()
        and claim[: quantity.start].endswith("ed ")
    ):
        verb = claim.rfind(" ", 0, quantity.start - 1) + 1  # the bound is the verb: "exceeded 500"
        return Edit(verb, end, f"reached {text}")
    if quantity.bound is Bound.AT_MOST and quantity.text.startswith(("did", "do", "never")):
        text = f"{'was' if quantity.text.startswith(('did', 'never')) else 'is'} {text}"
    if claim.endswith("in half", 0, end) and text != "half":
        return Edit(quantity.start - len("in "), end, f"by {text}")
    return Edit(quantity.start, end, text)
