import numpy as np

R = {1: 100, 2: 200, 3: 200}  # @=data
E = {1: 12, 2: 6, 3: 0}  # @=data
loops = [{1: 1, 3: 1}, {2: -1, 3: -1}]  # @=data
source = 1  # @=data

# R and E are each branch's ohms and volts.
# A loop has 1 for an arrow along its way.
n = len(loops)  # @meshes
A, y = np.zeros((n, n)), np.zeros(n)
for k, own in enumerate(loops):
    for b in own:
        y[k] += own[b] * E[b]
        for m, other in enumerate(loops):
            sign = own[b] * other.get(b, 0)
            A[k, m] += sign * R[b]  # @mesh
if np.linalg.det(A) == 0:  # @stop
    raise SystemExit("no single solution")
J = np.linalg.solve(A, y)  # @solve
i = {}
for b in R:
    signs = [own.get(b, 0) for own in loops]
    i[b] = np.dot(signs, J)  # @current
    print(b, i[b])
given = sum(E[b] * i[b] for b in i)
taken = sum(R[b] * i[b] ** 2 for b in i)
assert np.isclose(given, taken)  # @balance
print(abs(i[source]))  # @done
