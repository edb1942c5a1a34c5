price = [  # @=prices
    [0, 5, 6, 4, 3],  # @=prices
    [3, 4, 7, 9, 8],  # @=prices
    [6, 3, 2, 4, 7],  # @=prices
    [8, 4, 1, 7, 0],  # @=prices
]  # @=prices
M, N = len(price), len(price[0])  # @=prices
price = [[]] + [[0, *row] for row in price]  # @=prices
NO_ROUTE = float("inf")  # @=none
way = {}
cost = {}


def can_down(i, j):
    return i < M  # @=can_down


def can_right(i, j):
    return j < N  # @=can_right


def is_finish(i, j):
    return (i, j) == (M, N)  # @=is_finish


def better(a, b):
    return a < b  # @=better


def solve(i, j):
    if is_finish(i, j):
        return 0  # @finish
    down = right = NO_ROUTE
    if can_down(i, j):
        down = price[i + 1][j]
        down += cost[i + 1, j]
    if can_right(i, j):
        right = price[i][j + 1]
        right += cost[i, j + 1]
    if better(down, right):
        way[i, j] = "D"
        return down  # @go_down
    way[i, j] = "R"
    return right  # @go_right


for wave in range(M + N - 1):  # @wave
    for i in range(1, M + 1):
        j = M + N - wave - i
        if 1 <= j <= N:
            cost[i, j] = solve(i, j)
total = cost[1, 1]
if total == NO_ROUTE:
    print("no route")
    raise SystemExit
i = j = 1
while not is_finish(i, j):
    print(way[i, j], end=" ")  # @trace
    if way[i, j] == "D":
        i += 1
    else:
        j += 1
total += price[1][1]  # @=charge
print(total)  # @answer
