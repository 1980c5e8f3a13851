"""Finds the lines that say when something takes place.

date_boxes.py    joins the parts of a date that is laid out on several lines
date_context.py  what headings add to it; attributes.py, what attributes add
grids.py         the days of a month's grid
showtimes.py     the days of times that are displayed apart from them; pickers.py, the day that a visitor picks
months.py        the month of a day that has none
clocks.py        the half of the day, where a time has no am or pm
decoys.py        postings, deadlines, closures and durations, which are left out
resolving.py     years, and the order of day and month

mentions.py runs these steps.
"""
