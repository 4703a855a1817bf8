"""Searching the web and reading its pages."""

from corrobora.tools.web.query import Query
from corrobora.tools.web.web import Findings, Web, clear_cache

__all__ = ["Findings", "Query", "Web", "clear_cache"]
