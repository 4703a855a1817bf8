"""Look scholarly works up in Crossref, OpenAlex and arXiv."""

from corrobora.tools.catalogues.lookup import Catalogues, Lookup

__all__ = ["Catalogues", "Lookup"]
