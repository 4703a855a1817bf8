"""The default's time against a forward pass and against DetectGPT, and its memory on long text."""

import resource
import time
from collections.abc import Callable
from pathlib import Path

from corrobora.eval.origin.texts import chat_pairs
from corrobora.eval.scale.processes import peak_megabytes
from corrobora.origin import Methods, OriginDetector
from corrobora.origin.prose import prose_of
from corrobora.origin.scores import one_pass_scores
from corrobora.settings import Settings

_ROUNDS = 4
_WORDS = (500, 5000)


def measure_speed(data: Path, settings: Settings, size: int = 3) -> dict[str, object]:
    """In processor seconds a text. The quick steps take turns, and each keeps its best time."""
    texts = [prose_of(pair["machine"]) for pair in chat_pairs(data, size)]
    detector = OriginDetector(settings=settings)
    scorer = detector.scorer
    steps: dict[str, Callable[[str], object]] = {
        "forward pass": lambda text: scorer.forward(scorer.encode(text)[0]),
        "one-pass scores": lambda text: one_pass_scores(scorer.read(text)),
        "default": lambda text: detector.detect(text=text),
    }
    rounds = [{name: _seconds(step, texts) for name, step in steps.items()} for _ in range(_ROUNDS)]
    seconds = {name: min(one[name] for one in rounds) for name in steps}
    words = " ".join(pair["human"] for pair in chat_pairs(data, 100)).split()
    peaks = {f"{count:,} words": _peak_after(detector, " ".join(words[:count])) for count in _WORDS}
    (slow,) = Methods(["detectgpt"], samples=100).load(scorer, None, settings.models, lambda _: None)
    seconds["DetectGPT"] = _seconds(slow, texts)
    return {
        "seconds": {name: round(taken, 3) for name, taken in seconds.items()},
        "DetectGPT over the default": round(seconds["DetectGPT"] / seconds["default"], 1),
        "one-pass scores over a forward pass": round(seconds["one-pass scores"] / seconds["forward pass"], 2),
        "peak megabytes": peaks,
    }


def _seconds(step: Callable[[str], object], texts: list[str]) -> float:
    start = time.process_time()
    for text in texts:
        step(text)
    return (time.process_time() - start) / len(texts)


def _peak_after(detector: OriginDetector, text: str) -> int:
    detector.detect(text=text)
    return round(peak_megabytes(resource.getrusage(resource.RUSAGE_SELF)))
