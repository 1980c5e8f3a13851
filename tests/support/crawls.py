"""Crawling loopback sites, and looking at the result."""

import asyncio

from artsdata_assets.crawl.crawler import crawl
from artsdata_assets.crawl.markup_counts import count_markup
from artsdata_assets.demo.server import Response
from artsdata_assets.store import open_store
from tests.support.samples import source


def run_crawl(keys, after=None, store=None, **options):
    """Crawls on the installation's store, unless another is given."""
    previous = {page.url: page for page in after.pages} if after else {}
    with open_store() as installed:
        return asyncio.run(crawl(source(**keys), previous, store or installed, **options))


def names(result):
    return sorted(name for page in result.pages for name in count_markup(page.schema).event_names)


def concerts(numbers):
    return sorted(f"Concert {number}" for number in numbers)


def codes(result):
    return {issue.kind.code for issue in result.summary.issues}


def redirect(location, status=302):
    return Response("", status, headers={"Location": location})


def sitemap(urls, index=False, lastmod="2044-01-01"):
    root, tag = ("sitemapindex", "sitemap") if index else ("urlset", "url")
    entries = "".join(f"<{tag}><loc>{url}</loc><lastmod>{lastmod}</lastmod></{tag}>" for url in urls)
    text = f'<?xml version="1.0"?><{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{root}>'
    return Response(text, content_type="application/xml")
