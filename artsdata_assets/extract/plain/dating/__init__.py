"""Finds the lines that say when something takes place. mentions.py runs the steps."""
