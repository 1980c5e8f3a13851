"""The lines of an iCalendar feed, however it was saved."""

import re

from artsdata_assets.fetch.reply import decode

_FOLD = r"[\r\n]++[ \t]"
_PADDING = re.compile(rb"BEGIN:VEVENT([ \t]++)[\r\n]", re.IGNORECASE)


def unfolded_text(body: bytes, content_type_header: str) -> str:
    """Returns a feed with one property on each line, and no space at the end of any."""
    # A space before a fold belongs to the text, unless the feed ends every line with it.
    if padding := _PADDING.search(body):
        body = b"\n".join(line.removesuffix(padding[1]) for line in body.splitlines())
    # Bytes are unfolded first, as feeds fold in the middle of a character. Folds in UTF-16 show only once it is text.
    text = decode(re.sub(rb"(?<![\r\n])" + _FOLD.encode(), b"", body), content_type_header)
    lines = re.split(r"[\r\n]+", re.sub(rf"(?<![\r\n]){_FOLD}", "", text))
    return "\n".join(line.rstrip(" \t") for line in lines)
