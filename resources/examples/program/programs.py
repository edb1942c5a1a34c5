ways = [0] * 21
ways[1] = 1
for n in range(2, 21):
    count = ways[n - 1]
    if n % 2 == 0 and (n <= 10 or n // 2 >= 10):
        count += ways[n // 2]
    ways[n] = count
print(ways[20])
