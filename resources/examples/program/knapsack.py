weight = [1, 3, 4, 5]
value = [1, 4, 5, 7]
room = 7
best = [[0] * (room + 1) for _ in range(5)]
for i in range(1, 5):
    w, v = weight[i - 1], value[i - 1]
    for c in range(room + 1):
        leave = best[i - 1][c]
        take = best[i - 1][c - w] + v if c >= w else 0
        best[i][c] = max(leave, take)
print(best[4][room])
