"""Build small, real files of each format that the readers take."""

import io

import docx
import openpyxl


def pdf_bytes(*pages, title=None, link=None, encrypted=False, filters=""):
    """A page is a string of lines, or a list of (x, y, size, text) and of raw operators.

    `link` is (box, url) on page 1. `filters` are those that raw operators were packed with.
    """
    objects = ["<</Type/Catalog/Pages 2 0 R>>", "", f"<</Title({title or ''})>>"]
    objects.append("<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>")
    kids = []
    for page in pages:
        if isinstance(page, str):
            page = [(72, 700 - 14 * n, 11, line) for n, line in enumerate(page.splitlines()) if line]
        drawn = "\n".join(part if isinstance(part, str) else _pdf_text(*part) for part in page)
        objects.append(f"<</Length {len(drawn)}{filters}>>\nstream\n{drawn}\nendstream")
        notes = ""
        if link and not kids:
            notes = (
                f"/Annots[<</Subtype/Link/Rect[{' '.join(map(str, link[0]))}]/A<</S/URI/URI({link[1]})>>>>]"
            )
        resources = "/MediaBox[0 0 612 792]/Resources<</Font<</F 4 0 R>>>>"
        objects.append(f"<</Type/Page/Parent 2 0 R{resources}/Contents {len(objects)} 0 R{notes}>>")
        kids.append(f"{len(objects)} 0 R")
    objects[1] = f"<</Type/Pages/Kids[{' '.join(kids)}]/Count {len(kids)}>>"
    body, offsets = "%PDF-1.4\n", []
    for number, content in enumerate(objects, 1):
        offsets.append(f"{len(body):010} 00000 n \n")
        body += f"{number} 0 obj\n{content}\nendobj\n"
    # No password opens it: the stored check value matches none.
    check = "ab" * 32
    lock = (
        f"/Encrypt<</Filter/Standard/V 1/R 2/O<{check}>/U<{check}>/P -44>>/ID[<01><01>]" if encrypted else ""
    )
    size = len(objects) + 1
    trailer = f"trailer\n<</Size {size}/Root 1 0 R/Info 3 0 R{lock}>>\nstartxref\n{len(body)}\n%%EOF\n"
    return f"{body}xref\n0 {size}\n0000000000 65535 f \n{''.join(offsets)}{trailer}".encode("latin-1")


def _pdf_text(x, y, size, text):
    return f"BT /F {size} Tf {x} {y} Td <{text.encode('cp1252').hex()}> Tj ET"


def docx_bytes(*blocks):
    """A block is a paragraph ("# " makes a heading), a list of rows, or a function that edits the file."""
    file = docx.Document()
    for block in blocks:
        if callable(block):
            block(file)
        elif isinstance(block, list):
            table = file.add_table(len(block), len(block[0]))
            for row, values in zip(table.rows, block, strict=True):
                for cell, value in zip(row.cells, values, strict=True):
                    cell.text = value
        elif block.startswith("# "):
            file.add_heading(block[2:])
        else:
            file.add_paragraph(block)
    return _saved(file)


def xlsx_bytes(rows, formats=None):
    """`formats` gives number formats by cell, such as {"B2": "0%"}."""
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cell, number_format in (formats or {}).items():
        book.active[cell].number_format = number_format
    return _saved(book)


def _saved(file):
    buffer = io.BytesIO()
    file.save(buffer)
    return buffer.getvalue()
