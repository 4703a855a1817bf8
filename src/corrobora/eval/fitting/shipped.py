"""What the shipped rules are fitted on, and a refit with a newsroom's own claims."""

from dataclasses import replace
from pathlib import Path

from corrobora.agents.workshop import Workshop
from corrobora.eval.datasets import TASKS, Data
from corrobora.eval.datasets.labelled import read_labelled
from corrobora.eval.fitting.examples import collect
from corrobora.eval.fitting.rules import fit_rules
from corrobora.eval.tasks import Task
from corrobora.logic.rules import RuleSet
from corrobora.progress import ProgressHook
from corrobora.settings import Settings

# Only sets whose licences allow shipping what is fitted on them.
_PUBLIC_SETS = ("fm2-open", "fm2-absent", "fm2-silent", "scifact-open", "factcheck-claims")
# Each trap stands for a kind of fault that the public sets hardly show.
_TRAP_WEIGHT = 8.0


def refit(settings: Settings, progress: ProgressHook, data: Path | None, labels: Path | None) -> RuleSet:
    """The traps are always among the examples, so that a small set cannot unlearn them."""
    tasks = {name: TASKS[name](Data(data, "fit")) for name in ("traps", *(_PUBLIC_SETS if data else ()))}
    if labels:
        tasks["own"] = Task("own claims", read_labelled(labels))
    examples = {name: collect(name, task, settings, progress) for name, task in tasks.items()}
    examples["traps"] = [replace(example, weight=_TRAP_WEIGHT) for example in examples["traps"]]
    llm = Workshop(settings, progress).llm
    return fit_rules(examples, settings.models.nli).model_copy(update={"llm": llm.name if llm else None})
