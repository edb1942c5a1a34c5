price = [
    [1, 8, 8, 4],
    [9, 1, 1, 3],
    [1, 3, 7, 2],
    [2, 3, 5, 6],
]
n = len(price)
best = [[0] * n for _ in range(n)]
for i in range(n):
    for j in range(n):
        if i and j:
            way = min(best[i - 1][j], best[i][j - 1])
        elif i:
            way = best[i - 1][j]
        elif j:
            way = best[i][j - 1]
        else:
            way = 0
        best[i][j] = way + price[i][j]
print(best[-1][-1])
