"""Corrobora gives each claim in an article a verdict with exact quotes."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from corrobora.checker import Checker as Checker
    from corrobora.checker import check as check
    from corrobora.documents import Document as Document
    from corrobora.errors import CheckError as CheckError
    from corrobora.errors import CorroboraError as CorroboraError
    from corrobora.errors import FatalError as FatalError
    from corrobora.errors import InputError as InputError
    from corrobora.errors import UsageError as UsageError
    from corrobora.requests import ClaimRequest as ClaimRequest
    from corrobora.results import ClaimResult as ClaimResult
    from corrobora.results import Report as Report
    from corrobora.results import Verdict as Verdict
    from corrobora.settings import Settings as Settings

# Imported at first use, so that `corrobora --help` loads none of it.
_MODULES = {
    "checker": ["Checker", "check"],
    "documents": ["Document"],
    "errors": ["CheckError", "CorroboraError", "FatalError", "InputError", "UsageError"],
    "requests": ["ClaimRequest"],
    "results": ["ClaimResult", "Report", "Verdict"],
    "settings": ["Settings"],
}
__all__ = [name for names in _MODULES.values() for name in names]


def __getattr__(name: str) -> object:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"corrobora.{module}"), name)
    raise AttributeError(f"module 'corrobora' has no attribute {name!r}")
