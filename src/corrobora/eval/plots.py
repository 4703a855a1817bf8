"""The two pictures of whether confidence can be trusted."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from matplotlib.figure import Figure

from corrobora.eval.metrics import errors_by_coverage, reliability
from corrobora.eval.verdicts import Outcome, firm_scores


def draw(name: str, systems: Mapping[str, Sequence[Outcome]], folder: Path) -> None:
    calibration, coverage = Figure(figsize=(5, 4), layout="tight"), Figure(figsize=(5, 4), layout="tight")
    said = calibration.add_subplot(
        title=f"{name}: reliability", xlabel="Confidence", ylabel="Share right", xlim=(0.5, 1), ylim=(0, 1.02)
    )
    said.plot([0, 1], [0, 1], ":", color="grey", label="calibrated")
    errors = coverage.add_subplot(
        title=f"{name}: errors against coverage",
        xlabel="Share of claims with a firm verdict, surest first",
        ylabel="Share of those that are wrong",
        xlim=(0, 1),
    )
    for (system, outcomes), marker in zip(systems.items(), "os", strict=False):
        if scored := firm_scores(outcomes):
            confidences, shares, counts = zip(*reliability(scored), strict=True)
            said.plot(confidences, shares, marker=marker, label=system)
            for confidence, share, count in zip(confidences, shares, counts, strict=True):
                said.annotate(f"n={count}", (confidence, share), (3, -10), textcoords="offset points", size=7)
            errors.plot(*zip(*errors_by_coverage(scored, len(outcomes)), strict=True), label=system)
    for axes in (said, errors):
        if axes.lines:
            axes.legend()
    calibration.savefig(folder / f"{name}-reliability.png", dpi=120)
    coverage.savefig(folder / f"{name}-coverage.png", dpi=120)
