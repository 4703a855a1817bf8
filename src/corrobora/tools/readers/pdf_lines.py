"""Get a PDF's lines of text from PDFium, with their place on the page, their columns and their links."""

import ctypes
import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from corrobora.errors import InputError
from corrobora.logic.plain_text import superscript
from corrobora.tools.readers.compose import Text, inline
from corrobora.tools.readers.markdown import web_address
from corrobora.tools.readers.pdf_hidden import Box, hidden_characters
from corrobora.tools.readers.raw import parsing

MAX_PAGES = 5000
# PDFium puts U+FFFE, and no line break, where a hyphen ends a line.
_LINE = re.compile(r"[^\s\ufffe][^\r\n\ufffe]*\ufffe?")
_WORD = re.compile(r"\S+")
_CHARACTERS = {0xFFFE: "-"} | dict.fromkeys(range(32), " ")


@dataclass(frozen=True, slots=True)
class Line:
    page: int
    cells: list[Text]
    """The parts between wide gaps. A line of prose has one."""
    left: float
    right: float
    baseline: float
    size: float
    in_margin: bool

    @property
    def text(self) -> str:
        return " ".join(cell.text for cell in self.cells)


def pdf_lines(data: bytes) -> tuple[list[list[Line]], str, list[int]]:
    """Return each page's visible lines, the title in the file's properties, and the pages that hide text."""
    with parsing("PDF"), closing(_open(data)) as file:
        if len(file) > MAX_PAGES:
            raise InputError(f"too large: the limit is {MAX_PAGES:,} pages")
        pages, hiding = [], []
        for number in range(len(file)):
            with closing(file[number]) as page, closing(page.get_textpage()) as text:
                read = _Page(file, page, text)
                pages.append(list(read.lines(number)))
                hiding += [number + 1] * read.hides_text
        return pages, file.get_metadata_value("Title").strip(), hiding


def _open(data: bytes) -> Any:
    try:
        return pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InputError("the PDF is encrypted. Save a copy without a password") from error
        raise


class _Page:
    def __init__(self, file: Any, page: Any, text: Any) -> None:
        self._text = text
        self._links = list(_links(file, page))
        _, self._bottom, _, self._top = page.get_bbox()
        count = text.count_chars()
        self._characters: str = text.get_text_range()
        if len(self._characters) != count:
            # Offsets must be PDFium's own, which its text leaves when it skips a character.
            codes = (raw.FPDFText_GetUnicode(text, index) for index in range(count))
            self._characters = "".join("\ufffe" if code == 2 else chr(code or 32) for code in codes)
        hidden = hidden_characters(page, text)
        self.hides_text = any(self._characters[at].isalnum() for at in hidden)
        if self.hides_text:
            self._characters = "".join(
                " " if at in hidden and one not in "\r\n" else one for at, one in enumerate(self._characters)
            )

    def lines(self, number: int) -> Iterator[Line]:
        margin = (self._top - self._bottom) * 0.09
        for match in _LINE.finditer(self._characters):
            start, end = match.start(), match.start() + len(match[0].rstrip())
            words = list(_WORD.finditer(self._characters, start, end))
            letters = [word.start() for word in words]
            left, right = self._box(start)[0], self._box(end - 1)[2]
            _, baseline, _, top = self._box(max(words, key=lambda word: len(word[0])).start())
            size = max(top - baseline, 1.0)
            # Only a line that is wide for its letters can hold columns, and measuring words is slow.
            is_sparse = right - left > 0.5 * size * (end - start)
            cuts = [at for at in letters[1:] if self._gap_before(at) > size] if is_sparse else []
            links = [link for link in self._links if link[0][1] <= baseline + size / 2 <= link[0][3]]
            cells = [self._cell(*span, links) for span in zip([start, *cuts], [*cuts, end], strict=True)]
            in_margin = not self._bottom + margin < baseline < self._top - margin
            if any(cell.text for cell in cells):
                yield Line(number, cells, left, right, baseline, size, in_margin)

    def _box(self, index: int) -> Box:
        box: Box = self._text.get_charbox(index, loose=True)
        return box

    def _gap_before(self, index: int) -> float:
        previous = index - 1
        while self._characters[previous].isspace():
            previous -= 1
        return self._box(index)[0] - self._box(previous)[2]

    def _spelling(self, word: re.Match[str]) -> str:
        """Keep a raised number apart from the figure before it: 10² is not 102."""
        end = len(word[0].rstrip(".,;:)"))
        if end < 2 or not word[0][end - 1].isdigit():
            return word[0]
        _, bottom, _, top = self._box(word.start())
        start = end
        while start > 1 and self._box(word.start() + start - 1)[1] > bottom + 0.2 * (top - bottom):
            start -= 1
        return word[0][:start] + superscript(word[0][start:end]) + word[0][end:]

    def _cell(self, start: int, end: int, links: list[tuple[Box, str]]) -> Text:
        runs = []
        for word in _WORD.finditer(self._characters, start, end):
            middle = self._box((word.start() + word.end() - 1) // 2)[0] + 1 if links else 0
            url = next((url for box, url in links if box[0] <= middle <= box[2]), None)
            runs.append((_readable(self._spelling(word)) + " ", url))
        return inline(runs)


def _readable(word: str) -> str:
    if word.isascii() and word.isprintable():
        return word
    # Characters beyond the basic plane may arrive as two halves.
    return word.translate(_CHARACTERS).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _links(file: Any, page: Any) -> Iterator[tuple[Box, str]]:
    position, link, box = ctypes.c_int(0), raw.FPDF_LINK(), raw.FS_RECTF()
    target = ctypes.create_string_buffer(4096)
    while raw.FPDFLink_Enumerate(page, position, link):
        action = raw.FPDFLink_GetAction(link)
        size = raw.FPDFAction_GetURIPath(file, action, target, len(target)) if action else 0
        url = web_address(target.value.decode(errors="replace")) if 0 < size <= len(target) else None
        if url and raw.FPDFLink_GetAnnotRect(link, box):
            yield (box.left, min(box.bottom, box.top), box.right, max(box.bottom, box.top)), url
