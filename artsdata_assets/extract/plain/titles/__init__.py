"""Tells how much each line looks like the title of an event, whatever its date. scoring.py has the weights."""
