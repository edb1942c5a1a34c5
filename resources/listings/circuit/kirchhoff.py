import numpy as np

R = {1: 100, 2: 200, 3: 200}  # @=data
E = {1: 12, 2: 6, 3: 0}  # @=data
junctions = [{1: 1, 2: 1, 3: -1}]  # @=data
loops = [{1: 1, 3: 1}, {2: -1, 3: -1}]  # @=data
source = 1  # @=data

# R and E are each branch's ohms and volts.
# A junction has 1 for an arrow that comes
# in, and a loop for one along its way.
print(len(junctions), "by junctions")  # @junctions
branches = list(R)  # @arrows
A, y = [], []
for signs in junctions:
    row = [signs.get(b, 0) for b in branches]
    A.append(row)  # @junction
    y.append(0)
print(len(loops), "by loops")  # @loops
for signs in loops:
    row = [signs.get(b, 0) * R[b] for b in R]
    A.append(row)  # @loop
    emfs = [signs[b] * E[b] for b in signs]
    y.append(sum(emfs))
if np.linalg.det(A) == 0:  # @stop
    raise SystemExit("no single solution")
x = np.linalg.solve(A, y)  # @solve
i = dict(zip(branches, x, strict=True))
for b in branches:
    way = "against" if i[b] < 0 else "along"  # @turn
    print(b, abs(i[b]), way, "its arrow")
given = sum(E[b] * i[b] for b in i)
taken = sum(R[b] * i[b] ** 2 for b in i)
assert np.isclose(given, taken)  # @balance
print(abs(i[source]))  # @done
