COLUMNS, ROWS, X1, Y1 = 8, 8, 8, 8  # @=sizes
X0, Y0, UNDER = 1, 1, 0  # @=start
moves, blocked = [], set()
right, above = set(), set()
F = []
for _ in range(COLUMNS + 1):
    F.append([0] * (ROWS + 1))


def jump(dx, dy):
    moves.append((dx, dy, False))


def slide(dx, dy):
    moves.append((dx, dy, True))


def block(x, y):
    blocked.add((x, y))


def wall_right(x, y):
    right.add((x, y))


def wall_above(x, y):
    above.add((x, y))


def free(x, y):
    if min(x, y) < 1 or x > COLUMNS:
        return False
    if y > ROWS or (x, y) in blocked:
        return False
    return not UNDER or y - Y0 <= x - X0


def no_wall(x, y, dx, dy):
    a = (dx > 0) - (dx < 0)
    b = (dy > 0) - (dy < 0)
    go = a and (min(x, x + a), y) not in right
    if go and no_wall(x + a, y, dx - a, dy):
        return True
    if b and (x, min(y, y + b)) not in above:
        return no_wall(x, y + b, dx, dy - b)
    return dx == dy == 0


def behind(x, y):
    total = 0
    for dx, dy, slides in moves:
        u, v = x - dx, y - dy
        while free(u, v):
            if not no_wall(u, v, dx, dy):
                break
            total += F[u][v]
            if not slides:
                break
            u, v = u - dx, v - dy
    return total


def turn(square):
    x, y = square
    return x + y  # @=turn


jump(2, 1)  # @=rules
jump(2, -1)  # @=rules
board = []
for x in range(1, COLUMNS + 1):
    for y in range(1, ROWS + 1):
        board.append((x, y))
for x, y in sorted(board, key=turn):  # @wave
    if not free(x, y):
        continue  # @blocked
    if (x, y) == (X0, Y0):
        F[x][y] = 1  # @start
    else:
        F[x][y] = behind(x, y)  # @add
print(F[X1][Y1])  # @answer
