"""The circuits that come with the program, and the parts that they are made of."""
