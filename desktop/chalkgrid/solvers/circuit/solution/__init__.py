"""The textbook's solution: only the steps that lead from what is given to what is sought.

A quantity knows the law and the formula that give it, so a solution is the sought quantities with
all that they are made of. The solver supplies only directions, and checks each answer.
"""
