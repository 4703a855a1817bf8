"""Python literals as texts state them, and whether two of them are the same value."""

import ast
import math
import warnings
from decimal import Decimal

NOT_A_VALUE = object()
_WORDS = {"true": "True", "false": "False", "null": "None"}
_FLOAT_ERROR = 1e-6


def parse(source: str) -> ast.Module | None:
    """None for anything that is not Python, or is nested too deeply for Python's own parser."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def expression(text: str) -> ast.expr | None:
    match parse(text.strip()):
        case ast.Module(body=[ast.Expr(value=value)]):
            return value
    return None


def value_of(source: str | ast.expr) -> object:
    node = expression(_WORDS.get(source, source)) if isinstance(source, str) else source
    try:
        value = NOT_A_VALUE if node is None else ast.literal_eval(node)
    except (ValueError, TypeError, RecursionError):
        return NOT_A_VALUE
    return NOT_A_VALUE if value is ... else value


def literal_call(text: str, name: str) -> ast.Call | None:
    """`text` as a call of `name` whose arguments are all literals."""
    match call := expression(text):
        case ast.Call(func=ast.Name(id=called), args=arguments, keywords=keywords) if called == name:
            values = map(value_of, [*arguments, *(keyword.value for keyword in keywords)])
            return None if any(value is NOT_A_VALUE for value in values) else call
    return None


def is_same(found: object, stated: object, *, rounded: bool = False) -> bool:
    """Lists and tuples are alike. With `rounded`, a stated float stands for all that rounds to it."""
    if isinstance(found, list | tuple) and isinstance(stated, list | tuple):
        pairs = zip(found, stated, strict=True)
        return len(found) == len(stated) and all(is_same(*pair, rounded=rounded) for pair in pairs)
    if isinstance(found, dict) and isinstance(stated, dict):
        return found.keys() == stated.keys() and all(
            is_same(found[key], stated[key], rounded=rounded) for key in found
        )
    if isinstance(found, float) and isinstance(stated, int | float) and abs(stated) < 1e300:
        is_rounded = rounded and isinstance(stated, float) and not stated.is_integer()
        step = 10.0 ** int(Decimal(repr(stated)).as_tuple().exponent) if is_rounded else 0
        return math.isclose(found, stated, rel_tol=_FLOAT_ERROR, abs_tol=max(step, 1e-9))
    return found == stated
