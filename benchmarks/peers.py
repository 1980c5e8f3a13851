"""What one would write without this project: `python -m benchmarks.peers bare|full ORIGIN`. Prints its count of events.

`bare` is Scrapy and extruct, dumping what they find. `full` adds one rdflib graph, pySHACL and serialization.
"""

import json
import sys
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from typing import Any

import extruct
from scrapy.crawler import CrawlerProcess
from scrapy.http import Response
from scrapy.spiders import SitemapSpider

DUMP = Path("dump.jsonl")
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
        found = extruct.extract(response.text, base_url=response.url, syntaxes=["json-ld", "microdata"])
        yield {"url": response.url, "schema": found["json-ld"] + found["microdata"]}


def validate_and_serialize(blocks: list[dict[str, Any]]) -> None:
    import pyshacl
    import rdflib

    graph = rdflib.Graph()
    for block in blocks:
        # An inline context, so that rdflib fetches nothing. It is also far quicker than schema.org's own.
        context = {"@vocab": "http://schema.org/", "url": {"@type": "@id"}, "eventStatus": {"@type": "@id"}}
        graph.parse(data=json.dumps(block | {"@context": context}), format="json-ld")
    shapes = next(file for file in files("artsdata_assets.validation").iterdir() if file.name.endswith(".ttl"))
    pyshacl.validate(graph, shacl_graph=rdflib.Graph().parse(data=shapes.read_text("utf-8"), format="turtle"))
    graph.serialize("graph.jsonld", format="json-ld")


def main(peer: str, origin: str) -> None:
    process = CrawlerProcess(SETTINGS)
    process.crawl(Dumper, sitemap_urls=[f"{origin}/sitemap.xml"])
    process.start()
    blocks = [block for line in DUMP.read_text("utf-8").splitlines() for block in json.loads(line)["schema"]]
    if peer == "full":
        validate_and_serialize(blocks)
    print(json.dumps({"events": sum(block["@type"] == "MusicEvent" for block in blocks)}))


if __name__ == "__main__":
    main(*sys.argv[1:])
