from heapq import heappop, heappush

price = [[1, 2], [3, 4]]  # @=rules


total, settled, queue = {}, set(), []


def offer(i, j, paid):
    if paid < total.get((i, j), NO_WAY):
        total[i, j] = paid
        heappush(queue, (paid, i, j))


for i, j in STARTS:
    offer(i, j, charge(i, j))
answer = NO_WAY
while queue:
    _, i, j = heappop(queue)
    if (i, j) in settled:
        continue
    settled.add((i, j))  # @settle
    if is_finish(i, j):
        answer = total[i, j]
        break
    for a, b, paid in steps(i, j):
        offer(a, b, total[i, j] + paid)
answer = round(answer, 6)  # @=shown
print(answer)  # @trace @answer
