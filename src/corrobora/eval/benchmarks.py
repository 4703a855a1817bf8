"""The benchmarks other than the verdict tasks, by name. Each module is imported only when it runs."""

import inspect
from pathlib import Path
from pkgutil import resolve_name

from corrobora.settings import Settings

BENCHMARKS = {
    "speed": "speed:measure_speed",
    "start": "speed:measure_start",
    "precision": "speed:measure_precision",
    "worthiness": "worthiness:measure_worthiness",
    "sentence-kinds": "sentence_kinds:measure_kinds",
}


def run_benchmark(name: str, data: Path, size: int, settings: Settings) -> dict[str, object]:
    """A benchmark asks for what it needs of the data folder, the largest sample and the settings."""
    measure = resolve_name(f"{__package__}.{BENCHMARKS[name]}")
    offered = {"data": data, "size": size, "settings": settings}
    return dict(
        measure(**{key: offered[key] for key in inspect.signature(measure).parameters if key in offered})
    )
