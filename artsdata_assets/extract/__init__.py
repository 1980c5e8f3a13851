"""Reading a page, in any syntax, and putting what it states in one canonical form. Start at `registry.py`."""
