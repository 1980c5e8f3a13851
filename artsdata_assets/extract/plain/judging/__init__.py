"""Decides whether a card is sure, a suggestion or no event.

sections.py   what the part of the page around it is about
evidence.py   the signs of an event; notices.py, those of something else
verdicts.py   how much evidence each verdict takes
selection.py  what is left once related events and repeats are dropped
"""
