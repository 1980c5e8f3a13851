"""Weighs the events that were read without markup against one another and against the site's markup.

model.py           a witness: what one reader says of one event on one page
day_order.py       the order of day and month, where only the site's other pages show it
likeness.py        whether two witnesses have the same title, time, page or venue
misread_cards.py   the cards that would double a record of their page's data
grouping.py        the witnesses of each performance
doubts.py          which performances are sure, from the evidence of the whole site
alignment.py       what each witness of a sure performance passes on to merging

weighing.py runs these steps. Markup passes through unchanged.
"""
