"""Read a PDF, rebuilding its paragraphs, headings and simple tables from where its lines stand."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median

from corrobora.documents import Document
from corrobora.errors import InputError
from corrobora.logic.line_breaks import is_finished, is_hanging
from corrobora.logic.plain_text import mend_broken_words
from corrobora.tools.readers.compose import Text, document, heading, joined, table
from corrobora.tools.readers.confined import confined
from corrobora.tools.readers.pdf_lines import Line, pdf_lines
from corrobora.tools.readers.raw import MOSTLY_SCANNED

_PAGE_NUMBER = re.compile(r"\W*(?:page )?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:of|/) ?\d{1,4})?\W*", re.I)
_BULLET = re.compile(r"(?:[•◦▪‣●■\uf0b7\uf0a7]|\d{1,2}[.)])(?: |$)")
_WORD = re.compile(r"\w+(?:-\w+)*")
_FILE_NAME = re.compile(r".*\.\w{3,4}|untitled.*|\(.*\)", re.I)


def read_pdf(data: bytes) -> Document:
    pages, title, hiding = confined(pdf_lines, data)
    lines = _without_furniture(pages)
    if not lines:
        raise InputError("the PDF has no text layer. If it is a scan, run it through OCR first")
    pieces: list[Text] = []
    page_starts: list[int] = []
    at = 0
    for page, separator, text in _pieces(lines):
        at += len(separator) if pieces else 0
        page_starts += [at] * (page + 1 - len(page_starts))
        pieces += [Text(separator), text] if pieces else [text]
        at += len(text.text)
    body = joined(pieces, "")
    headline = body.text.partition("\n")[0][2:] if body.text.startswith("# ") else None
    blank = [number for number, page_lines in enumerate(pages, 1) if not page_lines]
    left_out = {
        MOSTLY_SCANNED if 2 * len(blank) > len(pages) else "Pages with no text layer were not read": blank,
        "Invisible text was left out of pages": hiding,
    }
    return document(
        body,
        title=title if title and not _FILE_NAME.fullmatch(title) else headline,
        page_starts=page_starts,
        warnings=[f"{what}: {', '.join(map(str, where))}." for what, where in left_out.items() if where],
    )


def _without_furniture(pages: list[list[Line]]) -> list[Line]:
    """Drop page numbers and running heads, which would land inside a sentence that crosses pages."""

    def pattern(line: Line) -> tuple[int, str]:
        return round(line.baseline / 5), line.text if is_finished(line.text) else re.sub(
            r"\d+", "0", line.text
        )

    lines = [line for page in pages for line in page]
    repeats = Counter(pattern(line) for line in lines if line.in_margin)
    often = max(2, len(pages) * 0.4)
    return [
        line
        for line in lines
        if not (line.in_margin and (_PAGE_NUMBER.fullmatch(line.text) or repeats[pattern(line)] >= often))
    ]


def _pieces(lines: list[Line]) -> Iterator[tuple[int, str, Text]]:
    """Yield each piece of the text with its page and the white space before it."""
    body_size = median(line.size for line in lines for _ in range(1 + len(line.text) // 20))
    steps = [(a.baseline - b.baseline) / b.size for a, b in pairwise(lines) if a.page == b.page]
    steps = sorted(step for step in steps if 0.7 < step < 2.4)
    spacing = steps[len(steps) // 4] if steps else 1.2
    words = Counter(word for line in lines for word in _WORD.findall(line.text.lower()))
    for is_table, runs in groupby(_rows_together(lines), _is_table):
        if is_table:
            for run in runs:
                rows = [[Text("")] * (len(run[-1].cells) - len(line.cells)) + line.cells for line in run]
                yield from ((run[0].page, "\n\n", block) for block in table(rows))
            continue
        for group in _paragraphs([line for run in runs for line in run], spacing):
            is_heading = (
                group[0].size > 1.15 * body_size and len(group) <= 3 and not is_finished(group[-1].text)
            )
            separator = "\n\n"
            for line, following in zip(group, [*group[1:], None], strict=True):
                text = joined(line.cells, " ")
                text = heading(text) if is_heading and line is group[0] else text
                text, gap = _line_end(text, following.text, words) if following else (text, "")
                yield line.page, separator, text
                separator = gap


def _line_end(text: Text, following: str, words: Counter[str]) -> tuple[Text, str]:
    """Return the line and what joins it to the next, mending a word that the break cut."""
    if not re.fullmatch(r"\w-", text.text[-2:]):
        return text, " "
    word = text.text.rpartition(" ")[2]
    mended = mend_broken_words(f"{word}\n{following[:20]}")[len(word) - 1 :]
    if mended.startswith("-"):
        return text, " " if mended[1].isspace() else ""
    # The rest of the document often shows that the hyphen belongs to the word.
    head, tail = _WORD.findall(word.lower())[-1], _WORD.findall(following.lower())[0]
    both_words = min(len(head), len(tail)) > 3 and min(words[head], words[tail]) > 1
    if not words[head + tail] and (words[f"{head}-{tail}"] or both_words):
        return text, ""
    size = len(text.text) - 1
    return Text(text.text[:size], tuple((start, min(end, size), url) for start, end, url in text.links)), ""


def _paragraphs(lines: list[Line], spacing: float) -> Iterator[list[Line]]:
    group = [lines[0]]
    right = lines[0].right
    for above, line in pairwise(lines):
        if not _continues(above, line, spacing, right):
            yield group
            group = []
        right = max(right, line.right) if group and line.baseline < above.baseline else line.right
        group.append(line)
    yield group


def _rows_together(lines: list[Line]) -> Iterator[list[Line]]:
    run = [lines[0]]
    for line in lines[1:]:
        if not (_is_row(run[-1]) and _is_row(line) and line.page == run[0].page and _fits_table(run, line)):
            yield run
            run = []
        run.append(line)
    yield run


def _is_table(run: list[Line]) -> bool:
    """Two lines of justified prose may have the same gaps by chance."""
    return len(run) > 2 or (len(run) == 2 and any(map(str.isdigit, run[1].cells[-1].text[:3])))


def _is_row(line: Line) -> bool:
    return len(line.cells) > 1 and not _BULLET.fullmatch(line.cells[0].text)


def _fits_table(rows: list[Line], line: Line) -> bool:
    extra = len(line.cells) - len(rows[-1].cells)
    lacks_corner = len(rows) == 1 and extra == 1 and rows[0].left > line.left + line.size
    return (extra == 0 or lacks_corner) and 0 < rows[-1].baseline - line.baseline < 3 * line.size


def _continues(above: Line, line: Line, spacing: float, right: float) -> bool:
    text, before = line.text, above.text
    step = (above.baseline - line.baseline) / line.size
    if above.page == line.page and abs(step) < 0.7:
        return True
    if abs(above.size - line.size) > 0.14 * line.size:
        return False
    if not is_finished(before) and (text[:1].islower() or is_hanging(before)) and not _BULLET.match(text):
        return step < 2.5 * spacing or above.page != line.page
    if _BULLET.match(text):
        return False
    is_full = above.right + 0.6 * line.size * (len(text.partition(" ")[0]) + 4) >= max(right, line.right)
    if above.page != line.page or step < 0:
        return not is_finished(before) and len(before) > 35 and above.right + 4 * line.size > right
    return step < 1.25 * spacing and is_full and (len(before) > 28 or is_finished(before))
