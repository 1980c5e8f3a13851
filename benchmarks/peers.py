"""What one would write without this project: `python -m benchmarks.peers bare|full ORIGIN`. Prints what it counted.

`bare` is Scrapy and extruct, dumping what they find. `full` adds one rdflib graph, pySHACL and serialization.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import extruct
from scrapy.crawler import CrawlerProcess
from scrapy.http import Response
from scrapy.spiders import SitemapSpider

DUMP = Path("dump.jsonl")
SHAPES = Path(__file__).parent.parent / "artsdata_assets/validation/profile.ttl"
# Inline, so that rdflib fetches nothing, and far quicker than schema.org's own. With it, the events fit the shapes.
CONTEXT = {
    "@vocab": "http://schema.org/",
    "url": {"@type": "@id"},
    "eventStatus": {"@type": "@id"},
    "startDate": {"@type": "http://www.w3.org/2001/XMLSchema#dateTime"},
}
SETTINGS = {
    "CONCURRENT_REQUESTS": 16,
    "CONCURRENT_REQUESTS_PER_DOMAIN": 16,
    "DOWNLOAD_DELAY": 0,
    "ROBOTSTXT_OBEY": True,
    "TELNETCONSOLE_ENABLED": False,
    "LOG_LEVEL": "ERROR",
    "FEEDS": {str(DUMP): {"format": "jsonlines", "overwrite": True}},
}


class Dumper(SitemapSpider):
    name = "dumper"

    def parse(self, response: Response, **_: Any) -> Iterator[dict[str, Any]]:
        found = extruct.extract(response.text, response.url, syntaxes=["json-ld", "microdata"], errors="ignore")
        yield {"url": response.url, "schema": [block for blocks in found.values() for block in blocks]}


def validate_and_serialize(blocks: list[dict[str, Any]]) -> None:
    import pyshacl
    import rdflib

    graph = rdflib.Graph()
    for block in blocks:
        text = json.dumps(block | {"@context": CONTEXT}).replace("https://schema.org/", "http://schema.org/")
        graph.parse(data=text, format="json-ld")
    pyshacl.validate(graph, shacl_graph=rdflib.Graph().parse(SHAPES))
    graph.serialize("graph.jsonld", format="json-ld")


def main(peer: str, origin: str) -> None:
    process = CrawlerProcess(SETTINGS)
    process.crawl(Dumper, sitemap_urls=[f"{origin}/sitemap.xml"])
    process.start()
    pages = DUMP.read_bytes().splitlines()
    blocks = [block for page in pages for block in json.loads(page)["schema"]]
    if peer == "full":
        validate_and_serialize(blocks)
    print(json.dumps({"pages": len(pages), "events": sum(block.get("@type") == "MusicEvent" for block in blocks)}))


if __name__ == "__main__":
    main(*sys.argv[1:])
