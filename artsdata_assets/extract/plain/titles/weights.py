"""What makes up the score of a title."""

# How a title is shown. The strongest of these counts in full, and the next by half.
HEADING = 3.0
PER_RANK = 0.25
"""Of two headings, the greater is the title."""
NAMED = 2.5
"""Its class or its column calls it a title."""
BOLD = 1.2
"""Or large, or in quotes."""
CAPITALS = 0.9
ITALICS = 0.2

# What else speaks for it.
LINK = 1.5
ECHO = 2.0
"""A link's URL or a picture's text nearby says the same."""
PAGE_TITLE = 3.0
BESIDE_DATE = 1.0
"""It shares a line with the date, as in a hand-written list."""

# What speaks against it.
NAMED_VENUE = -3.75
SIDE_TEXT = -2.5
"""A category, a credit or a button."""
LIKE_A_FIELD = -1.75
"""It reads like a venue, an address or a labelled value."""
SENTENCE = -2.5
SITE_NAME = -2.0

MARKED = 1.0
"""The score of a title that is only in bold, or only beside its date."""
CLEAR = 1.5
"""From this score on, something marks the text as a title."""
SETTLED = 6.0
"""That of a heading or a named title that is also a link, and is echoed."""
