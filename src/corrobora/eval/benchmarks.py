"""The benchmarks other than the verdict tasks, by name. Each module is imported only when it runs."""

import inspect
from pathlib import Path
from pkgutil import resolve_name

from corrobora.settings import Settings

SAMPLE = 300
BENCHMARKS = {
    "speed": "speed:measure_speed",
    "start": "speed:measure_start",
    "precision": "speed:measure_precision",
    "worthiness": "worthiness:measure_worthiness",
    "sentence-kinds": "sentence_kinds:measure_kinds",
    "hop-retrieval": "programs:measure_hops",
    "liar": "llm_impressions:measure_liar",
    "constraint": "llm_impressions:measure_constraint",
    "arithmetic": "arithmetic:measure_arithmetic",
    "citations": "citations:measure_citations",
    "code": "code:measure_code",
    "pictures": "pictures:measure_pictures",
    "jobs-kills": "jobs_kills:measure_kills",
    "jobs-overhead": "jobs_speed:measure_overhead",
    "jobs-queue": "jobs_speed:measure_queue",
    "jobs-workers": "jobs_speed:measure_workers",
    "grouping": "grouping:measure_grouping",
    "triage-speed": "triage_speed:measure_triage_speed",
}


def run_benchmark(name: str, data: Path, size: int | None, settings: Settings) -> dict[str, object]:
    """A benchmark asks for what it needs of the data folder, the sample's size and the settings."""
    measure = resolve_name(f"{__package__}.{BENCHMARKS[name]}")
    asked = inspect.signature(measure).parameters
    has_own_size = "size" in asked and asked["size"].default is not inspect.Parameter.empty
    offered = {
        "data": data,
        "settings": settings,
        "size": size or (asked["size"].default if has_own_size else SAMPLE),
    }
    return dict(measure(**{key: offered[key] for key in asked if key in offered}))
