from collections import deque

price = [[1, 2], [3, 4]]  # @=rules


total = dict.fromkeys(STARTS, 0)
queue = deque(STARTS)
answer = NO_WAY
while queue:
    i, j = queue.popleft()  # @settle
    if is_finish(i, j):
        answer = total[i, j]
        break
    for a, b, _ in steps(i, j):
        if (a, b) not in total:
            total[a, b] = total[i, j] + 1
            queue.append((a, b))
answer = round(answer, 6)  # @=shown
print(answer)  # @trace @answer
