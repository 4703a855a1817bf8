"""The benchmarks other than the verdict tasks, by name. Each module is imported only when it runs."""

import inspect
from pathlib import Path
from pkgutil import resolve_name

from corrobora.progress import ProgressHook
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
    "jobs-costs": "jobs_costs:measure_costs",
    "jobs-queue": "jobs_speed:measure_queue",
    "jobs-workers": "jobs_speed:measure_workers",
    "grouping": "grouping:measure_grouping",
    "triage-speed": "triage_speed:measure_triage_speed",
    "wikibio": "selfcheck.wikibio:measure_wikibio",
    "selfcheck-speed": "selfcheck.speed:measure_speed",
    "selfcheck-methods": "selfcheck.methods:measure_methods",
    "shroom": "selfcheck.shroom:measure_shroom",
    "qags": "selfcheck.qags:measure_qags",
    "saplma": "selfcheck.saplma:measure_saplma",
    "origin": "origin.accuracy:measure_origin",
    "origin-slow": "origin.slow:measure_slow",
    "origin-speed": "origin.speed:measure_speed",
    "watermarks": "origin.watermarks:measure_watermarks",
    "fix": "writing.fixes:measure_fix",
    "write": "writing.answers:measure_write",
    "reeval": "writing.reeval:measure_reeval",
    "corrections": "corrections:measure_corrections",
    "dola": "decoding:measure_dola",
    "scale": "scale:measure_scale",
}


def run_benchmark(
    name: str, data: Path, size: int | None, settings: Settings, progress: ProgressHook
) -> dict[str, object]:
    """A benchmark asks for what it needs of the data folder, the sample's size, the settings and the hook."""
    measure = resolve_name(f"{__package__}.{BENCHMARKS[name]}")
    asked = inspect.signature(measure).parameters
    has_own_size = "size" in asked and asked["size"].default is not inspect.Parameter.empty
    offered = {
        "data": data,
        "settings": settings,
        "progress": progress,
        "size": size or (asked["size"].default if has_own_size else SAMPLE),
    }
    return dict(measure(**{key: offered[key] for key in asked if key in offered}))
