"""The manual keeps up with the product."""

import re
from pathlib import Path

from artsdata_assets.errors import Category
from artsdata_assets.sources.model import Source

ROOT = Path(__file__).parent.parent
PAGES = {path: path.read_text("utf-8") for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]}
MANUAL = "\n".join(PAGES.values())


def anchors(text):
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in re.findall(r"(?m)^#+ (.+)", text)}


def test_every_link_between_pages_leads_somewhere():
    broken = []
    for page, text in PAGES.items():
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
            target = (page.parent / file).resolve() if file else page
            if not target.exists() or (anchor and anchor not in anchors(PAGES[target])):
                broken.append((page.name, file, anchor))
    assert broken == []


def test_every_source_key_is_documented():
    Source.model_rebuild()
    assert [field.alias for field in Source.model_fields.values() if f"`{field.alias}`" not in MANUAL] == []


def test_every_failure_category_is_explained():
    assert [category for category in Category if f"| `{category}`" not in PAGES[ROOT / "docs/operations.md"]] == []
