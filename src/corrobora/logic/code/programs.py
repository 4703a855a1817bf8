"""Cut out what one function needs to run, and tell whether its results can be trusted to repeat."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass

_DEFINITIONS = ast.FunctionDef | ast.ClassDef
_CHANCE = {"random", "secrets", "uuid", "time", "datetime", "os", "sys", "input", "id", "hash"}
_GAPS = {"Exception", "BaseException", "TypeError", "AttributeError", "NameError", "ImportError"}


@dataclass(frozen=True)
class Program:
    source: str
    doubt: str | None
    """Why a result that differs from the stated one may not be the function's fault."""
    uses_sets: bool
    """The sandbox iterates over a set in another order than CPython."""


def program_for(function: ast.FunctionDef, before: Sequence[ast.stmt], after: Sequence[ast.stmt]) -> Program:
    """The statements are those of the text around the function. Its demonstrations are left out."""
    providers: dict[str, ast.stmt] = {}
    for statement in [*reversed(after), *before, function]:
        providers |= dict.fromkeys(_defined(statement), statement)
    needed: dict[ast.stmt, None] = {function: None}
    names: set[str] = set()
    pending: list[ast.stmt] = [function]
    while pending:
        for name in sorted(_free_names(pending.pop()) - names):
            names.add(name)
            if name in providers and providers[name] not in needed:
                needed[providers[name]] = None
                pending.append(providers[name])
    everything = [*before, function, *after]
    kept = [
        one
        for one in everything
        if one in needed or (isinstance(one, ast.ImportFrom) and "*" in _defined(one))
    ]
    nodes = [node for statement in kept for node in ast.walk(statement)]
    return Program(
        "\n".join(map(ast.unparse, kept)),
        _doubt(nodes, names, kept, [one for one in everything if one not in needed], function.name),
        uses_sets=bool({"set", "frozenset"} & names)
        or any(isinstance(n, ast.Set | ast.SetComp) for n in nodes),
    )


def _defined(statement: ast.stmt) -> set[str]:
    if isinstance(statement, _DEFINITIONS):
        return {statement.name}
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return {alias.asname or alias.name.partition(".")[0] for alias in statement.names}
    return _names(statement, ast.Store) if isinstance(statement, ast.Assign | ast.AnnAssign) else set()


def _names(statement: ast.stmt, use: type[ast.expr_context]) -> set[str]:
    return {
        node.id for node in ast.walk(statement) if isinstance(node, ast.Name) and isinstance(node.ctx, use)
    }


def _free_names(statement: ast.stmt) -> set[str]:
    own = {node.arg for node in ast.walk(statement) if isinstance(node, ast.arg)} | _names(
        statement, ast.Store
    )
    return _names(statement, ast.Load) - (own if isinstance(statement, ast.FunctionDef) else set())


def _doubt(
    nodes: list[ast.AST], names: set[str], kept: list[ast.stmt], dropped: list[ast.stmt], own_name: str
) -> str | None:
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {node.name for node in nodes if isinstance(node, ast.alias)}
    if not _CHANCE.isdisjoint(names | modules):
        return "its result may depend on chance, the time or the machine"
    variables = {
        name for one in kept if isinstance(one, ast.Assign | ast.AnnAssign) for name in _defined(one)
    }
    helpers = {one.name for one in kept if isinstance(one, _DEFINITIONS)} - {own_name}
    is_changed = any(
        variables & (_names(one, ast.Load) | _names(one, ast.Store)) or (helpers & _defined(one))
        for one in dropped
    )
    if is_changed or any(isinstance(node, ast.Global) for node in nodes):
        return "it depends on something that other code in the text changes"
    handlers = [node for node in nodes if isinstance(node, ast.ExceptHandler)]
    if any(one.type is None or any(gap in ast.unparse(one.type) for gap in _GAPS) for one in handlers):
        return "it catches errors that may be the sandbox's own"
    return None
