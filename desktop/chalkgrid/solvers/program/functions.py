"""What a program's text says of its functions: which may call themselves, and which are cached."""

import ast
from collections import defaultdict

Function = ast.FunctionDef | ast.Lambda
_NOT_CACHES = "staticmethod", "classmethod", "property"


class Functions:
    """They are known by name, as their callers know them."""

    def __init__(self, tree: ast.Module) -> None:
        self.lambda_names: dict[ast.AST, str] = {}
        functions: list[tuple[str, Function]] = []
        wrapped = set()
        for node in ast.walk(tree):
            match node:
                case ast.FunctionDef(name):
                    functions.append((name, node))
                    if any(_name_of(each) not in _NOT_CACHES for each in node.decorator_list):
                        wrapped.add(name)
                case ast.Assign([ast.Name(name)], ast.Lambda() as named):
                    functions.append((name, named))
                    self.lambda_names[named] = name
                case ast.Assign([ast.Name(name)], ast.Call(args=[ast.Name(given)])):
                    wrapped |= {name} & {given}  # As in `f = cache(f)`.
        sure: dict[str, set[str]] = defaultdict(set)
        possible: dict[str, set[str]] = defaultdict(set)
        for name, function in functions:
            for call in (each for each in ast.walk(function) if isinstance(each, ast.Call)):
                match call.func:
                    case ast.Name(callee) | ast.Attribute(ast.Name("self" | "cls"), callee):
                        sure[name].add(callee)
                    case ast.Attribute(ast.Call(ast.Name("super"))):
                        continue
                possible[name].update(map(_name_of, (call.func, *call.args[:1])))
        self.recursive = _reaching_themselves(possible)
        self.doubtful = self.recursive - _reaching_themselves(sure)
        generators = {name for name, function in functions if is_generator(function)}
        self._cached = (wrapped & self.recursive) - generators

    def cached_callee(self, call: ast.Call) -> str:
        """The recursive function called, if something may answer for it without entering it."""
        name = _name_of(call.func)
        return name if name in self._cached else ""


def parameters(function: Function) -> tuple[str, ...]:
    """Without a `memo` that is written to and returned from: it is no part of the question."""
    given = function.args
    listed = *given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg
    written, returned = set(), set()
    for node in ast.walk(function):
        if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store):
            written.add(_name_of(node))
        elif isinstance(node, ast.Return) and isinstance(node.value, ast.Subscript):
            returned.add(_name_of(node.value))
    return tuple(each.arg for each in listed if each and each.arg not in written & returned)


def is_generator(node: ast.AST) -> bool:
    own = (
        child
        for child in ast.iter_child_nodes(node)
        if not isinstance(child, Function | ast.AsyncFunctionDef)
    )
    return any(isinstance(c, ast.Yield | ast.YieldFrom) or is_generator(c) for c in own)


def _name_of(node: ast.expr) -> str:
    match node:
        case ast.Name(name) | ast.Attribute(_, name):
            return name
        case ast.Subscript(owner):
            return _name_of(owner)
    return ""


def _reaching_themselves(callees: dict[str, set[str]]) -> set[str]:
    def reaches_itself(name: str) -> bool:
        seen: set[str] = set()
        waiting = [name]
        while waiting:
            fresh = callees.get(waiting.pop(), set()) - seen
            seen |= fresh
            waiting += fresh
        return name in seen

    return set(filter(reaches_itself, callees))
