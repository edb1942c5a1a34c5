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
    if x < X0 or y < Y0 or (x, y) in blocked:
        return False
    return not UNDER or y - Y0 <= x - X0


def no_wall(x, y, dx, dy):
    go = dx and (x, y) not in right
    if go and no_wall(x + 1, y, dx - 1, dy):
        return True
    if dy and (x, y) not in above:
        return no_wall(x, y + 1, dx, dy - 1)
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


jump(1, 0)  # @=rules
jump(0, 1)  # @=rules
for d in range(COLUMNS + ROWS - 1):  # @=loops
    for x in range(X0, COLUMNS + 1):  # @=loops @wave
        y = Y0 + d - (x - X0)  # @=loops
        if y > ROWS or not free(x, y):
            continue  # @blocked
        if (x, y) == (X0, Y0):
            F[x][y] = 1  # @start
        else:
            F[x][y] = behind(x, y)  # @add
print(F[X1][Y1])  # @answer
