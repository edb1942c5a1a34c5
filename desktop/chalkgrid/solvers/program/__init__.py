"""Running a user's program in a child process, and finding its tables in what it did.

`rewriting`, `tracer` and `child` run in the child, and import only the standard library.
"""
