rows, columns = 3, 4
board = [[0] * columns for _ in range(rows)]
down = (1, 2, 2, 1, -1, -2, -2, -1)
right = (2, 1, -1, -2, -2, -1, 1, 2)


def go(i, j, move):
    board[i][j] = move
    if move == rows * columns:
        return True
    for k in range(8):
        a, b = i + down[k], j + right[k]
        inside = 0 <= a < rows and 0 <= b < columns
        if inside and not board[a][b] and go(a, b, move + 1):
            return True
    board[i][j] = 0
    return False


print(go(0, 0, 1))
