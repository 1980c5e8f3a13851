"""Tells how much each line looks like the title of an event, whatever its date.

naming.py      the names of the page and of the site
text.py        the part of a line that may be a title
style.py       how it is shown; echoes.py, whether a URL or a picture says the same
lookalikes.py  whether it reads like another field

scoring.py adds these up, with the numbers in weights.py.
"""
