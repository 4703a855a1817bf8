"""Are copies of an archive's pictures found, and nothing else? On MediaEval 2016 (Boididou et al.)."""

import io
import tempfile
from collections import Counter
from pathlib import Path

from PIL import Image

from corrobora.errors import InputError
from corrobora.eval.metrics import rate
from corrobora.tools.images.archive import PictureArchive
from corrobora.tools.images.examine import examine

_COPIES = {
    "JPEG 20": (1.0, "JPEG", 20),
    "half size, JPEG 50": (0.5, "JPEG", 50),
    "quarter size, JPEG 60": (0.25, "JPEG", 60),
    "three quarters, WebP 40": (0.75, "WEBP", 40),
    "enlarged by half, JPEG 70": (1.5, "JPEG", 70),
}


def measure_pictures(data: Path, size: int) -> dict[str, object]:
    """All pictures make the archive. Copies are made of every second one: the rest set the thresholds."""
    folder = data / "images"
    paths = sorted(folder.glob("*.jpg"))
    if not paths:
        raise InputError(f"There are no .jpg files in {folder}.")
    copied = paths[1::2][:size]
    hits: Counter[str] = Counter()
    others: set[tuple[str, ...]] = set()
    with tempfile.TemporaryDirectory() as indexes:
        archive = PictureArchive([folder], Path(indexes))
        archive.refresh()

        def search(path: Path, content: bytes) -> bool:
            names = {Path(use.picture.address).name for use in archive.uses_of(examine(content).thumbnail)}
            others.update(tuple(sorted([path.name, name])) for name in names - {path.name})
            return path.name in names

        for path in paths:
            search(path, path.read_bytes())
        for path in copied:
            hits.update(name for name, change in _COPIES.items() if search(path, _copy(path, *change)))
    return {
        "credit": "Pictures from MediaEval 2016 (Boididou et al.)",
        "copies found": rate(hits.total(), len(copied) * len(_COPIES)),
        **{f"found, {name}": rate(hits[name], len(copied)) for name in _COPIES},
        "pairs of files that match": rate(len(others), len(paths) * (len(paths) - 1) // 2),
        "matching pairs": sorted(others),
    }


def _copy(path: Path, scale: float, kind: str, quality: int) -> bytes:
    with Image.open(path) as original:
        size = max(round(original.width * scale), 1), max(round(original.height * scale), 1)
        file = io.BytesIO()
        original.convert("RGB").resize(size).save(file, kind, quality=quality)
    return file.getvalue()
