n = 6
queens = []


def is_safe(row):
    for column, other in enumerate(queens):
        gap = len(queens) - column
        if abs(row - other) in (0, gap):
            return False
    return True


def place():
    if len(queens) == n:
        return True
    for row in range(n):
        if is_safe(row):
            queens.append(row)
            if place():
                return True
            queens.pop()
    return False


place()
print(queens)
