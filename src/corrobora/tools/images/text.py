"""Read the text in a picture."""

import threading
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

# A misread figure would make a true statement false.
_SURE = 0.9
_one_at_a_time = threading.Lock()


class _Line(NamedTuple):
    top: float
    bottom: float
    left: float
    right: float
    text: str
    score: float

    def continues(self, above: "_Line") -> bool:
        height = min(self.bottom - self.top, above.bottom - above.top)
        return self.top - above.bottom < 0.8 * height and self.left < above.right and above.left < self.right


def read_paragraphs(picture: Image.Image) -> list[str]:
    """Only those of which every line was read surely."""
    with _one_at_a_time:
        # An array, because the library would fetch a string as an address. It expects BGR.
        found = _engine()(np.ascontiguousarray(np.asarray(picture)[:, :, ::-1]))
    if not found.txts:
        return []
    paragraphs: list[list[_Line]] = []
    for box, text, score in zip(found.boxes, found.txts, found.scores, strict=True):
        (left, top), (right, bottom) = box.min(axis=0), box.max(axis=0)
        line = _Line(top, bottom, left, right, text, score)
        if above := next((lines for lines in reversed(paragraphs) if line.continues(lines[-1])), None):
            above.append(line)
        else:
            paragraphs.append([line])
    sure = [lines for lines in paragraphs if min(line.score for line in lines) >= _SURE]
    return [" ".join(line.text for line in lines) for lines in sure]


@cache
def _engine() -> Any:
    import onnxruntime
    from rapidocr import RapidOCR

    onnxruntime.disable_telemetry_events()
    # By default a picture is enlarged until its shorter side is long enough, however narrow it is.
    return RapidOCR(params={"Global.log_level": "critical", "Global.use_cls": False, "Det.limit_type": "max"})
