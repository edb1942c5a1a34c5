COLUMNS = 8  # @=sizes
ROWS = 8  # @=sizes
X1 = 8  # @=sizes
Y1 = 8  # @=sizes
F = []
for _ in range(COLUMNS + 1):
    F.append([0] * (ROWS + 1))

F[1][1] = 1  # @start
for d in range(1, COLUMNS + ROWS - 1):  # @=loops
    for x in range(1, COLUMNS + 1):  # @=loops @wave
        y = d + 2 - x  # @=loops
        if 1 <= y <= ROWS:  # @=loops
            left = F[x - 1][y]
            below = F[x][y - 1]
            F[x][y] = left + below  # @add
print(F[X1][Y1])  # @answer
