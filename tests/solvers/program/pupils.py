"""Programs written here in the ways that pupils write. Each has its busiest table's last cell."""

INPUT = "3\n1 8 8\n9 1 1\n1 3 7\n"
READ = "n = int(input())\na = [list(map(int, input().split())) for _ in range(n)]\n"

PROGRAMS = {
    "in place": (
        READ
        + """
for i in range(n):
    for j in range(n):
        if i or j:
            a[i][j] += max(a[i-1][j] if i else 0, a[i][j-1] if j else 0)
print(a[-1][-1], type(a), a)
""",
        ("a", (3, 3), 25),
    ),
    "rows grown by append": (
        """
tri = []
for n in range(5):
    row = []
    for k in range(n + 1):
        row.append(1 if k in (0, n) else tri[n-1][k-1] + tri[n-1][k])
    tri.append(row)
print(*tri, sep="\\n")
""",
        ("tri", (5, 5), 1),
    ),
    "empty rows filled later": (
        """
t = []
for i in range(3):
    t.append([])
    for j in range(4):
        t[i].append(i * j)
print(t)
""",
        ("t", (3, 4), 6),
    ),
    "a data file": (
        """
with open("data.txt") as f:
    a = [[int(x) for x in line.split()] for line in f.readlines()[1:]]
s = [r[:] for r in a]
for i, r in enumerate(s):
    for j in range(1, 3):
        r[j] = r[j] + r[j - 1]
print(s[2][2])
""",
        ("s", (3, 3), 11),
    ),
    "a dictionary of pairs": (
        """
d = {}
for x in range(4):
    for y in range(3):
        d[x, y] = d.get((x - 1, y), 0) + d.get((x, y - 1), 0) or 1
print(d[3, 2], len(d))
""",
        ("d", (4, 3), 10),
    ),
    "defaultdict": (
        """
from collections import defaultdict
w = defaultdict(int)
w[0, 0] = 1
for x in range(3):
    for y in range(3):
        if x < 2: w[x + 1, y] += w[x, y]
        if y < 2: w[x, y + 1] += w[x, y]
print(w[2, 2], sorted(w)[:2])
""",
        ("w", (3, 3), 6),
    ),
    "lru_cache": (
        """
from functools import lru_cache
@lru_cache(None)
def f(x, y):
    "Paths."
    return 1 if x == 0 or y == 0 else f(x - 1, y) + f(x, y - 1)
print(f(4, 5), f.cache_info(), f.__doc__)
""",
        ("f", (5, 6), 126),
    ),
    "plain recursion": (
        """
def fib(n):
    if n < 2:
        return n
    return fib(n - 1) + fib(n - 2)
print(f"{fib(12)=}")
""",
        ("fib", (1, 13), 144),
    ),
    "a memo as a default": (
        """
def ways(n, memo={}):
    if n not in memo:
        memo[n] = 1 if n < 2 else ways(n - 1) + ways(n - 2)
    return memo[n]
print(ways(9))
""",
        ("ways", (1, 10), 55),
    ),
    "two rolling rows": (
        """
prev = [1] * 5
for _ in range(3):
    cur = [1] * 5
    for j in range(1, 5):
        cur[j] = cur[j - 1] + prev[j]
    prev = cur
print(prev)
""",
        ("cur", (1, 5), 35),
    ),
    "inside main": (
        """
import sys
def main():
    data = sys.stdin.read().split()
    dp = [0] * len(data)
    for i, word in enumerate(data):
        dp[i] = int(word) + (dp[i - 1] if i else 0)
    sys.stdout.write(str(dp[-1]) + "\\n")
if __name__ == "__main__":
    main()
""",
        ("dp", (1, 10), 42),
    ),
    "a class": (
        """
class Board:
    def __init__(self, n):
        self.cells = [[0] * n for _ in range(n)]
    def __repr__(self):
        print("asked")
        return "board"
    def fill(self):
        for i in range(2):
            for j in range(2):
                self.cells[i][j] = i + 2 * j
b = Board(2); b.fill(); keep = [b]; print(keep[0].cells)
""",
        ("self.cells", (2, 2), 3),
    ),
    "a sort with swaps": (
        """
a = [5, 2, 4, 1]
for i in range(4):
    for j in range(3 - i):
        if a[j] > a[j + 1]:
            a[j], a[j + 1] = a[j + 1], a[j]
print(a)
""",
        ("a", (1, 4), 5),
    ),
    "a queue and a maze": (
        """
from collections import deque
maze = ["...", "##.", "..."]
dist = [[-1] * 3 for _ in maze]
dist[0][0] = 0
q = deque([(0, 0)])
while q:
    i, j = q.popleft()
    for a, b in (i+1, j), (i-1, j), (i, j+1), (i, j-1):
        if 0 <= a < 3 and 0 <= b < 3 and maze[a][b] == "." and dist[a][b] < 0:
            dist[a][b] = dist[i][j] + 1
            q.append((a, b))
print(dist[2][0])
""",
        ("dist", (3, 3), 4),
    ),
    "a heap that changes unseen": (
        """
import heapq
h = []
h.append(7); h.append(9)
for x in (3, 8, 1): heapq.heappush(h, x)
print(h)
""",
        ("h", (1, 5), 8),
    ),
    "slices and a sieve": (
        """
s = [True] * 12
s[0] = s[1] = False
for p in 2, 3:
    s[p*p::p] = [False] * len(s[p*p::p])
del s[0]
print([i for i, v in enumerate(s) if v])
""",
        ("s", (1, 12), None),
    ),
    "deep recursion": (
        """
import sys
sys.setrecursionlimit(10**6)
def f(n):
    return 0 if n == 0 else f(n - 1) + 2
print(f(30000))
""",
        ("f", (1, 30001), 60000),
    ),
    "a thread and open(0)": (
        """
import threading
def go():
    nums = list(map(int, open(0).read().split()))
    for i in range(1, len(nums)):
        nums[i] = max(nums[i], nums[i - 1])
    print(nums[-1])
threading.Thread(target=go).start()
""",
        ("nums", (1, 10), 9),
    ),
    "caught errors and exit": (
        """
t: list[list[float]] = [[0.5] * 2 for _ in range(2)]
for i in range(3):
    try:
        t[i][1] = t[i][0] * 3
    except IndexError as e:
        print("мимо:", e, sorted(k for k in globals() if "__" not in k))
exit()
print("never")
""",
        ("t", (2, 2), 1.5),
    ),
    "generators and big numbers": (
        """
def doubles(n):
    for k in range(n):
        yield 2 ** (40 * k)
big = [0] * 4
for k, big[k] in enumerate(doubles(4)):
    pass
match big:
    case [first, *_]: print(first, big[-1], (lambda v: v[1])(big))
""",
        ("big", (1, 4), 2**120),
    ),
}
