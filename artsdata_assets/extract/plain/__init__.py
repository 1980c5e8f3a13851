"""Reads events from what a page displays, with no markup and no rule.

layout/      the page as lines of visible text, in boxes
dating/      the lines that state a day or a time
titles/      how much each line looks like a title
pairing/     the title of each date, and the card that they make
schedule.py  a card's performances; fields.py, its other values (places.py, marks.py)
judging/     whether it is sure, a suggestion, or no event

page.py runs these steps, and reader.py writes the result as JSON-LD. All word lists are in words.py.
"""
