import sys

N = 8  # @=size
row = [True] * (N + 1)
plus = [True] * (2 * N + 1)
minus = [True] * (2 * N + 1)
pinned, blocked = set(), set()
count, possible = 0, True


def is_free(i, j):
    if (i, j) in blocked:
        return False
    a, b = i + j, i - j + N
    return row[j] and plus[a] and minus[b]


def set_free(i, j, free):
    a, b = i + j, i - j + N
    row[j] = plus[a] = minus[b] = free


def block(i, j):
    blocked.add((i, j))


def pin(i, j):
    global possible
    if i in pinned or not is_free(i, j):
        possible = False
    pinned.add(i)
    set_free(i, j, False)


def escape_pressed():
    if not sys.stdin or not sys.stdin.isatty():
        return False
    if sys.platform == "win32":
        from msvcrt import getwch, kbhit

        return kbhit() and getwch() == chr(27)
    from select import select

    typed = select([sys.stdin], [], [], 0)[0]
    return typed and chr(27) in input()


def put(i):
    global count
    if i > N:
        count += 1  # @solution
        return escape_pressed()
    if i in pinned:
        stop = put(i + 1)  # @pin
        return stop  # @pin_back
    for j in range(1, N + 1):
        if is_free(i, j):  # @free @reject
            set_free(i, j, False)  # @place
            if put(i + 1):
                return True  # @escape
            set_free(i, j, True)  # @take_back
    return False


pin(1, 1)  # @=squares
if possible and put(1):
    print("Escape")
print(count)  # @done
