"""What `check`, `mark`, `trace` and `export` do. For `solve`, each topic has a `command.py`."""
