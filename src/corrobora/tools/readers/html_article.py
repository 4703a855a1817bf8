"""Choose the blocks of a page that make up its article."""

import re
import warnings
from collections import Counter
from copy import deepcopy

from lxml.html import HtmlElement

from corrobora.logic.line_breaks import is_finished
from corrobora.tools.readers.html_blocks import Block

with warnings.catch_warnings():
    # Its downloader, which is not used here, warns that it cannot reach SOCKS proxies.
    warnings.filterwarnings("ignore", message="SOCKS support")
    import trafilatura

_WORD = re.compile(r"\w+")
_SHINGLE = 4
_SHORT_PAGE = 600
_LONGEST_INTERRUPTION = 12


def article_blocks(root: HtmlElement, blocks: list[Block], title: str | None) -> list[Block]:
    chosen = (
        _chosen(root, blocks) if sum(len(block.content.text) for block in blocks) > _SHORT_PAGE else set()
    )
    body = [n for n in sorted(chosen) if blocks[n].kind != "heading" and not _is_menu(blocks[n])]
    if not body:
        return [block for block in blocks if not _is_menu(block)]
    kept = chosen | _same_container(blocks, body)
    kept |= {n for n, block in enumerate(blocks) if block.kind == "table" and not _is_menu(block)}
    body = [n for n in sorted(kept) if blocks[n].kind != "heading" and not _is_menu(blocks[n])]
    headline = next((n for n, block in enumerate(blocks) if block.content.text == f"# {title}"), None)
    first = body[0] if headline is None else min(headline, body[0])
    while headline is None and first and blocks[first - 1].kind == "heading":
        first -= 1
        kept.add(first)
    return [blocks[n] for n in range(first, body[-1] + 1) if n in kept or n == headline]


def _chosen(root: HtmlElement, blocks: list[Block]) -> set[int]:
    found = trafilatura.extract(deepcopy(root), include_comments=False) or ""
    lines = {"".join(_WORD.findall(line)) for line in found.splitlines()}
    shingles = set(_shingles(found))
    return {n for n, block in enumerate(blocks) if _is_among(block.content.text, lines, shingles)}


def _same_container(blocks: list[Block], body: list[int]) -> set[int]:
    """Find what trafilatura misses: a lead outside any paragraph, and the parts after an interruption."""
    sizes: Counter[str] = Counter()
    for n in body:
        sizes[blocks[n].container] += len(blocks[n].content.text)
    main = max(sizes, key=sizes.__getitem__)
    if not main:
        return set()
    start = next(n for n in body if blocks[n].container == main)
    found = set()
    for order in (range(start, len(blocks)), range(start, -1, -1)):
        last = start
        for n in order:
            block = blocks[n]
            if block.container == main and abs(n - last) <= _LONGEST_INTERRUPTION:
                last = n
                if is_finished(block.content.text) and not block.is_all_link:
                    found.add(n)
    return found


def _shingles(text: str) -> list[tuple[str, ...]]:
    words = _WORD.findall(text)
    return list(zip(*(words[skip:] for skip in range(_SHINGLE)), strict=False))


def _is_among(text: str, lines: set[str], shingles: set[tuple[str, ...]]) -> bool:
    own = _shingles(text)
    return "".join(_WORD.findall(text)) in lines or 2 * sum(shingle in shingles for shingle in own) > len(own)


def _is_menu(block: Block) -> bool:
    return block.is_all_link and not block.content.text.endswith(".")
