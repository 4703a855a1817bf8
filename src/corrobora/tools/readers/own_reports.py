"""Recognise Corrobora's own reports, which are never evidence."""

import re
from collections.abc import Mapping

from corrobora.documents import Document
from corrobora.errors import InputError
from corrobora.results import SIGNATURE

_KEY_PAIRS = [{"schema_version", "claims"}, {"verdict", "evidence"}]


class OwnReportError(InputError):
    def __init__(self, where: object) -> None:
        super().__init__(f"{where}: this is one of Corrobora's own reports, which are never evidence")


def is_own_report(document: Document) -> bool:
    text = document.text
    if SIGNATURE in text:
        return True
    return text.lstrip()[:1] in "{[" and is_own_result(dict.fromkeys(re.findall(r'"(\w+)":', text)))


def is_own_result(fields: Mapping[str, object]) -> bool:
    return any(keys <= fields.keys() for keys in _KEY_PAIRS)
