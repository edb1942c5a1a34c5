"""Puts the tracer's calls round a program's subscripts, functions and returns.

No value changes its type and no call gains a frame, so the program behaves as it would alone. Each
change has the form `watched if WATCHING else original`: once that flag is off, even a loop that is
under way runs at nearly plain speed.
"""

import ast
from collections.abc import Iterator
from typing import Any, NamedTuple

from chalkgrid.solvers.program.functions import Function, Functions, is_generator, parameters

PREFIX = "__chalkgrid_"
WATCHING = f"{PREFIX}watching__"
_METHODS = frozenset(
    "append extend insert pop remove clear sort reverse update setdefault popitem get".split()  # noqa: SIM905
)
_MAX_VARIABLES = 8


class Site(NamedTuple):
    """A place in the program at which the tracer is called."""

    line: int
    name: str
    variables: tuple[str, ...] = ()
    is_special: bool = False
    """A subscript that counts from the end on purpose, or a function that may call itself."""
    is_doubtful: bool = False
    """Only a run can tell whether it does: `other.size()` may be another class's method."""


def rewritten(tree: ast.Module) -> tuple[ast.Module, list[Site]]:
    rewriter = _Rewriter(Functions(tree))
    module = rewriter.visit(tree)
    # Declared global, the flag is as quick to read at the top level as in a function.
    module.body.append(ast.Global([WATCHING]))
    for at, statement in enumerate(tree.body):
        is_future = isinstance(statement, ast.ImportFrom) and statement.module == "__future__"
        if not (is_future or (at == 0 and ast.get_docstring(tree) is not None)):
            module.body.insert(at, module.body.pop())
            break
    return ast.fix_missing_locations(module), rewriter.sites


def _base_name(node: ast.expr) -> str:
    while isinstance(node, ast.Subscript):
        node = node.value
    return ast.unparse(node)[:40] if isinstance(node, ast.Name | ast.Attribute) else ""


def _names(node: ast.AST) -> Iterator[str]:
    return (each.id for each in ast.walk(node) if isinstance(each, ast.Name))


def _hook(what: str, at: ast.AST, *arguments: ast.expr) -> ast.expr:
    function = ast.Name(f"{PREFIX}{what}__", ast.Load())
    return ast.copy_location(ast.Call(function, list(arguments), []), at)


def _either(watched: ast.expr, original: ast.expr) -> ast.expr:
    return ast.copy_location(ast.IfExp(ast.Name(WATCHING, ast.Load()), watched, original), watched)


def _if_watching(hook: ast.expr) -> ast.stmt:
    return ast.copy_location(ast.If(ast.Name(WATCHING, ast.Load()), [ast.Expr(hook)], []), hook)


class _Rewriter(ast.NodeTransformer):
    """It leaves the nodes that it is given as they were, since the result holds them too."""

    def __init__(self, functions: Functions) -> None:
        self.sites: list[Site] = []
        self._functions = functions
        self._in_scope: tuple[str, ...] = ()
        """The arguments, the counters of the loops and the names in the statement."""
        self._function = ""

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.arg | ast.Name | ast.Constant | ast.AsyncFunctionDef):
            return node
        before = self._in_scope
        if isinstance(node, ast.For):
            self._in_scope += tuple(_names(node.target))
        elif isinstance(node, ast.While):
            self._in_scope += tuple(_names(node.test))
        elif isinstance(node, ast.Assign | ast.AugAssign | ast.Expr | ast.Return):
            self._in_scope += tuple(_names(node))
        changed = super().visit(node)
        self._in_scope = before
        return changed

    def generic_visit(self, node: ast.AST) -> Any:
        fields = {name: old[:] if type(old) is list else old for name, old in vars(node).items()}
        return super().generic_visit(type(node)(**fields))

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        target, value = self.visit(node.target), node.value and self.visit(node.value)
        return ast.copy_location(ast.AnnAssign(target, node.annotation, value, node.simple), node)

    def visit_Subscript(self, node: ast.Subscript) -> Any:
        index = node.slice
        parts = index.elts if isinstance(index, ast.Tuple) else [index]
        site = self._site(
            node, _base_name(node), any(isinstance(part, ast.UnaryOp) for part in parts)
        )
        changed = self.generic_visit(node)
        if not isinstance(node.ctx, ast.Load):
            changed.value = _either(_hook("at", node, changed.value, site), node.value)
        elif not any(isinstance(part, ast.Slice) for part in parts):
            return _either(_hook("get", node, changed.value, changed.slice, site), node)
        return changed

    def visit_Call(self, node: ast.Call) -> Any:
        changed, method = self.generic_visit(node), node.func
        if name := self._functions.cached_callee(node):
            for each in (*changed.args, *changed.keywords):
                if isinstance(each, ast.Starred):
                    each.value = _hook("spread", each, each.value)
                elif isinstance(each, ast.keyword):
                    each.value = _hook("note", each, each.value)
            changed.args = [
                each if isinstance(each, ast.Starred) else _hook("note", each, each)
                for each in changed.args
            ]
            count, site = ast.Constant(len(node.args + node.keywords)), self._site(node, name)
            return _either(_hook("got", node, _hook("noted", node), changed, count, site), node)
        if isinstance(method, ast.Attribute) and method.attr in _METHODS:
            site = self._site(node, _base_name(method.value))
            changed.func.value = _either(_hook("at", node, changed.func.value, site), method.value)
        return changed

    def visit_FunctionDef(self, node: ast.FunctionDef) -> list[ast.stmt]:
        name, outer = node.name, self._function
        is_recursive = name in self._functions.recursive
        self._function, self._in_scope = name if is_recursive else "", parameters(node)
        has_text = ast.get_docstring(node) is not None
        head = node.body[:has_text]
        body = self.visit(ast.Module(node.body[has_text:], [])).body
        after = []
        if body and (is_recursive or not is_generator(node)):
            given, site = self._entrance(node, name)
            if is_recursive:
                body.append(_if_watching(_hook("result", node, ast.Constant(None), site)))
                after.append(_if_watching(_hook("define", node, site)))
            body = [
                _if_watching(_hook("enter", node, given, site)),
                ast.Try(body, [], [], [_if_watching(_hook("leave", node))]),
            ]
        self._function = outer
        return [ast.FunctionDef(**vars(node) | {"body": head + body}), *after]

    def visit_Lambda(self, node: ast.Lambda) -> Any:
        name = self._functions.lambda_names.get(node, "")
        if name not in self._functions.recursive:
            return self.generic_visit(node)
        self._in_scope = parameters(node)
        changed, (given, site) = self.generic_visit(node), self._entrance(node, name)
        result = _hook("result", node.body, changed.body, site)
        steps = [_hook("enter", node, given, site), result, _hook("leave", node)]
        watched = ast.Subscript(ast.Tuple(steps, ast.Load()), ast.Constant(1), ast.Load())
        changed.body = _either(ast.copy_location(watched, node), node.body)
        return changed

    def visit_Return(self, node: ast.Return) -> Any:
        changed, nothing = self.generic_visit(node), ast.Constant(None)
        if self._function:
            site = self._site(node, self._function)
            watched = _hook("result", node, changed.value or nothing, site)
            changed.value = _either(watched, node.value or nothing)
        return changed

    def _entrance(self, node: Function, name: str) -> tuple[ast.expr, ast.expr]:
        """A function's arguments, and its site."""
        names, found = parameters(node), self._functions
        self.sites.append(
            Site(node.lineno, name, names, name in found.recursive, name in found.doubtful)
        )
        given = ast.Tuple([ast.Name(each, ast.Load()) for each in names], ast.Load())
        return given, ast.Constant(len(self.sites) - 1)

    def _site(self, node: ast.expr | ast.stmt, name: str, is_special: bool = False) -> ast.expr:
        variables = [each for each in dict.fromkeys(self._in_scope) if each != name]
        self.sites.append(Site(node.lineno, name, tuple(variables[:_MAX_VARIABLES]), is_special))
        return ast.Constant(len(self.sites) - 1)
