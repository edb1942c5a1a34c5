# n discs go from peg a to b.
def move(n, a, b):
    if n == 0:
        return 0
    spare = 6 - a - b
    k = move(n - 1, a, spare)
    print(a, "->", b)
    k += move(n - 1, spare, b)
    return k + 1


print(move(3, 1, 3))
