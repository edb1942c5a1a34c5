"""Running a user's program in a child process, and finding its tables in what it did.

`child`, `functions`, `rewriting`, `tracer`, `call_tracer` and `values` run in the child, and import
only the standard library.
"""
