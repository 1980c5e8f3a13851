"""Code from the manual."""

from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def python_example(page):
    """Returns the last Python example on a page of the manual."""
    return (DOCS / page).read_text("utf-8").rpartition("```python\n")[2].partition("```")[0]
