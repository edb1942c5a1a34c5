"""Recursive programs in the ways that pupils write, with the figures of their calls.

The figures are (name, calls, distinct, depth), worked out from the recurrences.
"""

FIB = "def f(n):\n    return n if n < 2 else f(n - 1) + f(n - 2)\n"
CACHE = "from functools import *\n"

RECURSIONS = {
    "plain": (FIB + "print(f(10))", [("f", 177, 11, 10)]),
    "cached": (CACHE + "@lru_cache(None)\n" + FIB + "print(f(10))", [("f", 19, 11, 10)]),
    "cached afterwards": (CACHE + FIB + "f = cache(f)\nprint(f(10))", [("f", 19, 11, 10)]),
    "a lambda": (
        "f = lambda n: n if n < 2 else f(n - 1) + f(n - 2)\nprint(f(10))",
        [("f", 177, 11, 10)],
    ),
    "a memo handed down": (
        """
def f(n, memo):
    if n in memo:
        return memo[n]
    memo[n] = n if n < 2 else f(n - 1, memo) + f(n - 2, memo)
    return memo[n]
print(f(10, {}))
""",
        [("f", 19, 11, 10)],
    ),
    "a cache with stars, keywords and defaults": (
        CACHE
        + """
@cache
def paths(x, y, step=1):
    return 1 if x * y == 0 else sum(paths(*to) for to in ((x - step, y), (x, y - step)))
print(paths(2, 2), paths(x=0, y=5), paths(x=0, y=5))
""",
        [("paths", 11, 9, 4)],
    ),
    "a cache to the very limit of depth": (
        CACHE
        + """
import sys
sys.setrecursionlimit(4010)
@lru_cache(None)
def F(n):
    return 1 if n == 1 else n * F(n - 1)
print(F(2000) // F(1998), sys.getrecursionlimit())
""",
        [("F", 2001, 2000, 2000)],
    ),
    "mutual": (
        """
def F(n):
    return 1 if n == 0 else G(n - 1) + 1
def G(n):
    return 0 if n == 0 else F(n - 1) * 2
print(F(6))
""",
        [("F", 4, 4, 7), ("G", 3, 3, 6)],
    ),
    "methods": (
        """
class Node:
    def __init__(self, key):
        super().__init__()
        self.key, self.next, self.log = key, None, []
    def insert(self, key):
        if self.next:
            self.next.insert(key)
        else:
            self.next = Node(key)
    def append(self, key):
        self.log.append(key)
    def __repr__(self):
        print("asked")
head = Node(0)
for key in 1, 2, 3:
    head.insert(key)
    head.append(key)
print(head.next.next.key)
""",
        [("insert", 6, 6, 3)],
    ),
    "generators": (
        """
def orders(rest):
    if not rest:
        yield ""
    for letter in rest:
        for tail in orders(rest.replace(letter, "")):
            yield letter + tail
def down(n):
    if n:
        yield n
        yield from down(n - 1)
def total(n):
    return n and n + total(n - 1)
print(*orders("abc"), [total(n) for n in down(2)], next(orders("z")))
""",
        [("orders", 18, 9, 4), ("total", 5, 3, 3), ("down", 3, 3, 3)],
    ),
    "exceptions": (
        """
def dive(n):
    if n == 0:
        raise ValueError
    dive(n - 1)
for _ in range(2):
    try:
        dive(3)
    except ValueError:
        print("out")
""",
        [("dive", 8, 4, 4)],
    ),
    "depth first": (
        """
roads = {"A": "BC", "B": "D", "C": "D", "D": ""}
def visit(town, seen):
    seen.add(town)
    for other in roads[town]:
        if other not in seen:
            visit(other, seen)
    return len(seen)
print(visit("A", set()))
""",
        [("visit", 4, 4, 3)],
    ),
    "permutations in one list": (
        """
count = 0
def extend(chosen):
    global count
    count += len(chosen) == 3
    for k in range(3):
        if k not in chosen:
            chosen.append(k)
            extend(chosen)
            chosen.pop()
extend([])
print(count)
""",
        [("extend", 16, 16, 4)],
    ),
    "long arguments that differ at the end": (
        """
def grow(items):
    return len(items) if len(items) == 33 else grow(items + [0]) + grow(items + [1])
print(grow([0] * 30))
""",
        [("grow", 15, 15, 4)],
    ),
    "through map": (
        """
def size(item):
    return sum(map(size, item)) if isinstance(item, list) else 1
print(size([1, [1, 2]]))
""",
        [("size", 5, 4, 3)],
    ),
    "one name for two functions": (
        FIB + "print(f(4))\ndef f(n):\n    return n and 2 + f(n - 1)\nprint(f(4))",
        [("f", 9, 5, 4), ("f", 5, 5, 5)],
    ),
}
