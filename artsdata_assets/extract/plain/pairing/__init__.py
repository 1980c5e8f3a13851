"""Finds the title that each date belongs to, and the part of the page that they fill.

rows.py        gives each of a list's alike dates its row
reach.py       lists the titles within reach of a row, less their distance
voting.py      lets the whole list choose the slot that holds its titles
pairs.py       decides whether rows have titles of their own, or are performances of the title above them
flat_lists.py  which way dates face, where no box holds each with its title
timetables.py  adds the events that share one date
cards.py       gathers the dates of each title, with its extent (extents.py)
"""
