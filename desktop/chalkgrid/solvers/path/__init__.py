"""The best route across a board of prices.

price   the number in a cell; every price and sum is a whole number of millionths
score   what a step adds: the price of the cell entered, unless a formula says otherwise
cost    the sum on the best route from a cell to a finish, the cell itself excluded
total   the sum on the best route from a start to a cell, the cell itself included
run     the best route from one start; the rules may ask for the sum of several
jump    a move of one fixed length; a slide is a jump for each distance
wave    a straight line of cells that need only the waves before it
"""
