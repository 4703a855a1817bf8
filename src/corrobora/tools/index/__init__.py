"""Search in documents: a few in memory, or the user's own files through indexes on disk."""

from corrobora.tools.index.archive import Archive, Refresh
from corrobora.tools.index.corpus import Corpus, Hit, Indexed
from corrobora.tools.index.memory import MemoryCorpus

__all__ = ["Archive", "Corpus", "Hit", "Indexed", "MemoryCorpus", "Refresh"]
