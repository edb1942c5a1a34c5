price = [[1, 2], [3, 4]]  # @=rules


def cost(i, j):
    ways = [0 if is_finish(i, j) else NO_WAY]
    for a, b, paid in steps(i, j):
        ways.append(paid + cost(a, b))  # @down @right
    return best(ways)  # @finish @go_down @go_right


answer = NO_WAY
for i, j in STARTS:
    total = charge(i, j) + cost(i, j)  # @start
    answer = best(answer, total)
print(answer)  # @trace @answer
