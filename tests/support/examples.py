"""Code from the manual."""

from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def python_example(page):
    """The last one on the page."""
    return (DOCS / page).read_text("utf-8").rpartition("```python\n")[2].partition("```")[0]
