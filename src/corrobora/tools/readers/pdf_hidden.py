"""Find the text of a PDF page that a reader cannot see."""

import ctypes
import math
from collections.abc import Iterator
from typing import Any

import pypdfium2.raw as raw

Box = tuple[float, float, float, float]
_UNPAINTED = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)
_WHITE = 250
_MOST_BOXES = 200
_LEAST_POINTS = 1.0


def hidden_characters(page: Any, text: Any) -> set[int]:
    """The offsets of text that is off the page, tiny, unpainted or white, with nothing to explain it."""
    pictures: list[Box] = []
    drawings: list[Box] = []
    unpainted: dict[int | None, Box] = {}
    white: dict[int | None, Box] = {}
    hidden: set[int | None] = set()
    has_print, paper = False, page.get_bbox()
    for part, kind, box in _parts(page):
        if kind != raw.FPDF_PAGEOBJ_TEXT:
            (pictures if kind == raw.FPDF_PAGEOBJ_IMAGE else drawings).append(box)
        elif not _overlap(box, paper) or _is_tiny(part, box):
            hidden.add(_address(part))
        elif (ink := _ink(part)) is None:
            unpainted[_address(part)] = box
        elif ink >= _WHITE:
            white[_address(part)] = box
        else:
            has_print = True
    # OCR lays unpainted text over a scan, or over letters that were drawn as shapes.
    hidden |= _clear_of(unpainted, pictures if has_print else pictures + drawings)
    hidden |= _clear_of(white, pictures + drawings)
    offsets = range(text.count_chars() if hidden else 0)
    return {at for at in offsets if _address(raw.FPDFText_GetTextObject(text, at)) in hidden}


def _parts(page: Any) -> Iterator[tuple[Any, int, Box]]:
    """What a form holds has coordinates of its own, so it is given the place of the whole form."""
    for index in range(raw.FPDFPage_CountObjects(page)):
        waiting = [raw.FPDFPage_GetObject(page, index)]
        left, bottom, right, top = (ctypes.c_float() for _ in range(4))
        raw.FPDFPageObj_GetBounds(waiting[0], left, bottom, right, top)
        while waiting:
            part = waiting.pop()
            if (kind := raw.FPDFPageObj_GetType(part)) == raw.FPDF_PAGEOBJ_FORM:
                count = raw.FPDFFormObj_CountObjects(part)
                waiting += [raw.FPDFFormObj_GetObject(part, inner) for inner in range(count)]
            else:
                yield part, kind, (left.value, bottom.value, right.value, top.value)


def _is_tiny(part: Any, box: Box) -> bool:
    """A full stop or a dash has a low box too, so the size of its font must agree."""
    if min(box[2] - box[0], box[3] - box[1]) >= _LEAST_POINTS:
        return False
    size, matrix = ctypes.c_float(), raw.FS_MATRIX()
    is_known = raw.FPDFTextObj_GetFontSize(part, size) and raw.FPDFPageObj_GetMatrix(part, matrix)
    return bool(is_known) and abs(size.value) * math.hypot(matrix.c, matrix.d) < _LEAST_POINTS


def _ink(part: Any) -> int | None:
    """The darkest channel of the text's colour, or None if nothing is painted."""
    mode = raw.FPDFTextObj_GetTextRenderMode(part)
    if mode in _UNPAINTED:
        return None
    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    if mode != raw.FPDF_TEXTRENDERMODE_FILL or not raw.FPDFPageObj_GetFillColor(
        part, red, green, blue, alpha
    ):
        return 0
    return min(red.value, green.value, blue.value) if alpha.value else None


def _clear_of(texts: dict[int | None, Box], boxes: list[Box]) -> set[int | None]:
    if len(boxes) > _MOST_BOXES:  # One box round them all, or the work would be quadratic.
        lefts, bottoms, rights, tops = zip(*boxes, strict=True)
        boxes = [(min(lefts), min(bottoms), max(rights), max(tops))]
    return {address for address, box in texts.items() if not any(_overlap(box, other) for other in boxes)}


def _overlap(a: Box, b: Box) -> bool:
    return a[0] <= b[2] and b[0] <= a[2] and a[1] <= b[3] and b[1] <= a[3]


def _address(part: Any) -> int | None:
    return ctypes.cast(part, ctypes.c_void_p).value
