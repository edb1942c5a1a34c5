"""Puts the tracer's calls round a program's subscripts, returns and recursive calls.

No value changes its type and no call gains a frame, so the program behaves as it would alone.
"""

import ast
from collections.abc import Iterator
from typing import Any, NamedTuple

PREFIX = "__chalkgrid_"
_METHODS = frozenset(
    "append extend insert pop remove clear sort reverse update setdefault popitem get".split()  # noqa: SIM905
)
_MAX_VARIABLES = 8
_Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda


class Site(NamedTuple):
    """A place in the program at which the tracer is called."""

    line: int
    name: str
    variables: tuple[str, ...] = ()
    is_special: bool = False
    """A subscript that counts from the end on purpose, or a function that calls itself."""


def rewritten(tree: ast.Module) -> tuple[ast.Module, list[Site]]:
    rewriter = _Rewriter(_recursive_functions(tree))
    return ast.fix_missing_locations(rewriter.visit(tree)), rewriter.sites


def _recursive_functions(tree: ast.Module) -> set[str]:
    calls = {
        function.name: {_callee(node) for node in ast.walk(function) if isinstance(node, ast.Call)}
        for function in ast.walk(tree)
        if isinstance(function, ast.FunctionDef)
    }

    def reaches_itself(name: str) -> bool:
        seen: set[str] = set()
        waiting = [name]
        while waiting:
            fresh = calls.get(waiting.pop(), set()) - seen
            seen |= fresh
            waiting += fresh
        return name in seen

    return set(filter(reaches_itself, calls))


def _callee(call: ast.Call) -> str:
    match call.func:
        case ast.Name(name) | ast.Attribute(ast.Name("self"), name):
            return name
    return ""


def _base_name(node: ast.expr) -> str:
    while isinstance(node, ast.Subscript):
        node = node.value
    return ast.unparse(node)[:40] if isinstance(node, ast.Name | ast.Attribute) else ""


def _names(node: ast.AST) -> Iterator[str]:
    return (each.id for each in ast.walk(node) if isinstance(each, ast.Name))


def _is_generator(node: ast.AST) -> bool:
    own = (child for child in ast.iter_child_nodes(node) if not isinstance(child, _Function))
    return any(isinstance(c, ast.Yield | ast.YieldFrom) or _is_generator(c) for c in own)


class _Rewriter(ast.NodeTransformer):
    def __init__(self, recursive: set[str]) -> None:
        self.sites: list[Site] = []
        self._recursive = recursive
        self._in_scope: tuple[str, ...] = ()
        """The arguments, the counters of the loops and the names in the statement."""
        self._function = ""

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.arg):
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

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        node.target, node.value = self.visit(node.target), node.value and self.visit(node.value)
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        name, index = _base_name(node), node.slice
        parts = index.elts if isinstance(index, ast.Tuple) else [index]
        is_slice = any(isinstance(part, ast.Slice) for part in parts)
        site = self._site(node, name, isinstance(index, ast.UnaryOp))
        self.generic_visit(node)
        if not isinstance(node.ctx, ast.Load):
            node.value = self._call("at", node, node.value, site)
        elif not is_slice:
            return self._call("get", node, node.value, node.slice, site)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        callee, method = _callee(node), node.func
        owner = _base_name(method.value) if isinstance(method, ast.Attribute) else ""
        self.generic_visit(node)
        if callee in self._recursive and not any(isinstance(a, ast.Starred) for a in node.args):
            node.args = [self._call("pass", each, each) for each in node.args]
            return self._call(
                "got", node, node, ast.Constant(len(node.args)), self._site(node, callee)
            )
        if isinstance(method, ast.Attribute) and method.attr in _METHODS:
            method.value = self._call("at", node, method.value, self._site(node, owner))
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        names = [each.arg for each in (*node.args.posonlyargs, *node.args.args)]
        outer, is_plain = self._function, not _is_generator(node)
        self._function, self._in_scope = node.name * is_plain, tuple(names)
        has_text = ast.get_docstring(node) is not None
        head, body = node.body[:has_text], [self.visit(each) for each in node.body[has_text:]]
        if is_plain and body:
            site = self._site(node, node.name, node.name in self._recursive)
            given = ast.Tuple([ast.Name(name, ast.Load()) for name in names], ast.Load())
            leaving: list[ast.stmt] = [ast.copy_location(ast.Expr(self._call("leave", node)), node)]
            entering = ast.Expr(self._call("enter", node, given, site))
            body = [
                ast.copy_location(each, node) for each in (entering, ast.Try(body, [], [], leaving))
            ]
        node.body, self._function = head + body, outer
        return node

    def visit_AsyncFunctionDef(self, node: ast.AsyncFunctionDef) -> ast.AST:
        return node

    def visit_Return(self, node: ast.Return) -> ast.AST:
        self.generic_visit(node)
        if node.value and self._function in self._recursive:
            node.value = self._call("result", node, node.value, self._site(node, self._function))
        return node

    def _site(self, node: ast.expr | ast.stmt, name: str, is_special: bool = False) -> ast.expr:
        variables = [each for each in dict.fromkeys(self._in_scope) if each != name]
        self.sites.append(Site(node.lineno, name, tuple(variables[:_MAX_VARIABLES]), is_special))
        return ast.Constant(len(self.sites) - 1)

    def _call(self, what: str, at: ast.AST, *arguments: ast.expr) -> ast.expr:
        function = ast.Name(f"{PREFIX}{what}__", ast.Load())
        return ast.copy_location(ast.Call(function, list(arguments), []), at)
