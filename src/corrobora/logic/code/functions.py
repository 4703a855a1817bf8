"""The Python functions that a text offers as working, each with its description and its examples."""

import ast
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

from corrobora.documents import Span
from corrobora.logic.blocks import find_blocks, without_hidden
from corrobora.logic.code.examples import Example, find_examples
from corrobora.logic.code.programs import Program, program_for
from corrobora.logic.code.values import parse

MOST_FUNCTIONS = 50
MOST_EXAMPLES = 30
_DEFINES = re.compile(r"^[ \t]*def \w+\(", re.MULTILINE)
_SHOWN_AS_FAULTY = re.compile(
    r"\b(?:bugs?|buggy|broken|faulty|flaw\w*|mistake\w*|incorrect\w*|wrong\w*|fail(?:s|ing)|todo|fixme|exercise"
    r"|pitfall|gotcha|(?:does|did|wo)(?: not|n['’]t) work|first (?:try|attempt)|python ?2)\b",
    re.IGNORECASE,
)
_TASK = re.compile(
    r"\b(?:write|implement|create|define) an? (?:\w+ )?function\b[^\n]{10,1000}", re.IGNORECASE
)
_NEARBY = 300
_FEWEST_WORDS = 4


@dataclass(frozen=True)
class Function:
    name: str
    span: Span
    """Of the code block that holds it."""
    signature: str
    description: str | None
    examples: tuple[Example, ...]
    program: Program


@dataclass(frozen=True)
class _Listing:
    span: Span
    statements: list[ast.stmt]


def find_functions(text: str) -> list[Function]:
    """Not stubs, nor code that the text itself presents as faulty."""
    if not _DEFINES.search(text):
        return []
    text = without_hidden(text)
    listings = list(_listings(text))
    statements = [one for listing in listings for one in listing.statements]
    defined = [
        (listing, one)
        for listing in listings
        for one in listing.statements
        if isinstance(one, ast.FunctionDef)
    ][:MOST_FUNCTIONS]
    functions = []
    for listing, node in defined:
        versions = [(holder, one) for holder, one in defined if one.name == node.name]
        working = [holder for holder, one in versions if not _is_stub(one)]
        if _is_stub(node) or working.count(listing) > 1 or _is_shown_as_faulty(text, listing, node):
            continue
        # A version answers for what is said from its own block up to the next version's.
        place = working.index(listing)
        start = listing.span[0] if place else 0
        stop = working[place + 1].span[0] if place + 1 < len(working) else len(text)
        examples = {(one.call, one.stated): one for one in find_examples(text[start:stop], node.name)}
        docstrings = [ast.get_docstring(one) for _, one in versions if _is_stub(one) or one is node]
        tasks = _TASK.findall(text, start, listing.span[0]) if len(defined) == 1 else []
        described = [one for one in [*docstrings, *tasks] if one and len(one.split()) >= _FEWEST_WORDS]
        at = statements.index(node)
        functions.append(
            Function(
                node.name,
                listing.span,
                f"def {node.name}({ast.unparse(node.args)})",
                "\n".join(dict.fromkeys(described)) or None,
                tuple(examples.values())[:MOST_EXAMPLES],
                program_for(node, statements[:at], statements[at + 1 :]),
            )
        )
    return functions


def _listings(text: str) -> Iterator[_Listing]:
    """Fenced blocks, or the whole text if it is all code."""
    blocks = [block.lines for block in find_blocks(text) if block.kind == "code"]
    spans = [(text.rfind("\n", 0, lines[0][0]) + 1, lines[-1][1]) for lines in blocks] or [(0, len(text))]
    for start, end in spans:
        if module := parse(textwrap.dedent(text[start:end].replace("\r\n", "\n"))):
            yield _Listing((start, end), module.body)


def _is_stub(function: ast.FunctionDef) -> bool:
    return all(
        isinstance(one, ast.Pass | ast.Raise)
        or (isinstance(one, ast.Expr) and isinstance(one.value, ast.Constant))
        for one in function.body
    )


def _is_shown_as_faulty(text: str, listing: _Listing, function: ast.FunctionDef) -> bool:
    start, end = listing.span
    comments = re.findall(r"#.*", text[start:end])
    around = text[max(0, start - _NEARBY) : start].rpartition("\n```\n")[2], text[end : end + _NEARBY]
    return any(map(_SHOWN_AS_FAULTY.search, [*around, *comments, function.name.replace("_", " ")]))
