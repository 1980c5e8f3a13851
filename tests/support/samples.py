"""Invented markup and settings."""

import json

from artsdata_assets.sources.model import Source


def source(**keys):
    """A source from keys spelled with underscores."""
    return Source.model_validate({"artifact": "venue", "page_url": "https://venue.example/", "delay": 0} | keys)


def place(name="Théâtre des Marées", postal_code="G4R 2X5", **more):
    return {
        "@type": "Place",
        "name": name,
        "address": {
            "@type": "PostalAddress",
            "streetAddress": "40, avenue du Phare",
            "addressLocality": "Sept-Îles",
            "addressRegion": "QC",
            "postalCode": postal_code,
            "addressCountry": "CA",
        },
    } | more


def event(name, start="2044-05-12T19:30:00-04:00", **more):
    """An event that fits the shapes. None removes a property."""
    markup = {"@context": "https://schema.org", "@type": "Event", "name": name, "startDate": start}
    return {key: value for key, value in (markup | {"location": place()} | more).items() if value is not None}


def html(*blocks, body="", head="", lang="en"):
    """A page with one JSON-LD script per block. A string is embedded as it is."""
    for block in blocks:
        script = block if isinstance(block, str) else json.dumps(block).replace("<", "\\u003c")
        head += f'<script type="application/ld+json">{script}</script>'
    return f'<!DOCTYPE html>\n<html lang="{lang}">\n<head>{head}</head>\n<body>{body}</body>\n</html>'


def anchors(*urls):
    return "\n".join(f'<a class="event" href="{url}">More</a>' for url in urls)


def serve_season(site, count):
    """Serves a listing and `count` event pages, and returns the source keys that crawl them."""
    paths = [f"/shows/{number}" for number in range(count)]
    site.routes["/shows/"] = html(body=anchors(*paths))
    site.routes |= {path: html(event(f"Concert {number}")) for number, path in enumerate(paths)}
    return {"page_url": site.url("/shows/"), "entity_identifier": "a.event"}
