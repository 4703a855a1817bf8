"""The benchmarks that judge verdicts, by name."""

from collections.abc import Callable
from functools import partial

from corrobora.eval.datasets import gold, labelled, pooled
from corrobora.eval.datasets.rows import Data
from corrobora.eval.tasks import Task

TASKS: dict[str, Callable[[Data], Task]] = {
    "traps": partial(labelled.invented, "traps"),
    "namesakes": partial(labelled.invented, "namesakes"),
    "both-true": partial(labelled.invented, "both_true"),
    "fm2-open": pooled.fm2_open,
    "fm2-absent": pooled.fm2_absent,
    "fm2-silent": pooled.fm2_silent,
    "scifact-open": pooled.scifact_open,
    "articles": pooled.articles,
    "factcheck-claims": pooled.factcheck_claims,
    "fm2-gold": gold.fm2,
    "feverous-gold": gold.feverous,
    "hover-gold": gold.hover,
    "wice": gold.wice,
    "climate-fever": gold.climate_fever,
    "averitec": gold.averitec,
    "healthver": gold.healthver,
    "sufficient-facts": gold.sufficient_facts,
}

__all__ = ["TASKS", "Data"]
