price = [[1, 2], [3, 4]]  # @=rules


def wave(cell):
    i, j = cell
    return -i - j  # @=wave


cost = {}
cells = []
for i in range(1, M + 1):
    cells += [(i, j + 1) for j in range(N)]
for i, j in sorted(cells, key=wave):  # @wave
    ways = [0 if is_finish(i, j) else NO_WAY]
    for a, b, paid in steps(i, j):
        ways.append(paid + cost[a, b])
    cost[i, j] = best(ways)  # @finish @go_down @go_right
totals = []
for i, j in STARTS:
    totals.append(charge(i, j) + cost[i, j])
answer = best(totals, default=NO_WAY)  # @=total
answer = round(answer, 6)  # @=shown
print(answer)  # @trace @answer
