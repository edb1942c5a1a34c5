# A move adds 1 to a heap or
# doubles it. Making 12 wins.
def wins(a, b, moves):
    if a + b >= 12:
        return moves % 2 == 0
    if moves == 0:
        return False
    ways = [(a + 1, b), (a, b + 1)]
    ways += [(a * 2, b), (a, b * 2)]
    after = (wins(*to, moves - 1) for to in ways)
    if moves % 2:
        return any(after)
    return all(after)


print(wins(2, 3, 3))
