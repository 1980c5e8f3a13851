"""Prints a report, changes and published things in a terminal."""
