"""Builds graphs from invented pages, through the real readers and repairs."""

from dataclasses import dataclass
from datetime import UTC, datetime

from artsdata_assets.extract.canonical import canonical_entities
from artsdata_assets.extract.registry import read_document
from artsdata_assets.graph.build import Build, Memory, build_graph
from artsdata_assets.graph.templates import load_template
from artsdata_assets.model.graph import Link, Node, events, linked
from artsdata_assets.repairs import load_custom_update, repair_page
from artsdata_assets.vocabulary import DERIVED_FROM
from tests.support.reading import TODAY, document_of
from tests.support.samples import html, source

SITE = "https://venue.example"


def repaired_pages(pages, settings):
    """`pages` maps paths to HTML, or to the JSON-LD of an English page."""
    repaired, options = [], {"crawled": datetime(2044, 1, 1, tzinfo=UTC), "update": load_custom_update(settings)}
    for path, content in pages.items():
        url, text = SITE + path, content if isinstance(content, str) else html(content)
        markup = read_document(document_of(text, url), settings, TODAY).markup
        blocks, _ = canonical_entities(markup, url)
        repaired.append(repair_page(url, blocks, markup.context, settings, **options))
    return repaired


def build(pages, *, after=None, today=TODAY, decisions=(), **keys):
    """`after` is an earlier result, whose memory this build has."""
    settings = source(**{"urls_are_entities": True} | keys)
    memory = after.build.memory if after else Memory()
    template = load_template(settings)
    pages = repaired_pages(pages, settings)
    return Built(build_graph(pages, settings, template=template, memory=memory, today=today, decisions=decisions))


@dataclass
class Built:
    build: Build

    @property
    def graph(self):
        return self.build.graph

    @property
    def events(self):
        return sorted(events(self.graph), key=lambda node: (node.text("startDate") or "", node.text("name") or ""))

    @property
    def event(self):
        [only] = self.events
        return only

    @property
    def names(self):
        return [event.text("name") for event in self.events]

    @property
    def ids(self):
        return [event.id for event in self.events]

    def typed(self, name):
        return [node for node in self.graph.values() if name in node.types]

    def follow(self, node: Node, *path):
        """The texts at the end of a path of properties."""
        nodes = [node]
        for name in path[:-1]:
            nodes = [target for found in nodes for target in linked(self.graph, found, name)]
        return sorted(text for found in nodes for text in found.texts(path[-1]))

    def issues(self, code):
        return [issue for issue in self.build.issues if issue.kind.code == code]

    def faults(self):
        """Links to minted ids that are absent, and nodes that nothing accounts for."""
        targets = {
            value.iri
            for node in self.graph.values()
            for values in node.properties.values()
            for value in values
            if isinstance(value, Link)
        }
        dangling = [iri for iri in targets if ("/genid/" in iri or iri.startswith("_:")) and iri not in self.graph]
        return dangling + [
            key for key, node in self.graph.items() if key not in targets and not node.text(DERIVED_FROM)
        ]


def translations(french, english, french_path="/fr/a", english_path="/en/a"):
    head = "".join(
        f'<link rel="alternate" hreflang="{language}" href="{path}">'
        for language, path in (("fr", french_path), ("en", english_path))
    )
    return {french_path: html(french, lang="fr", head=head), english_path: html(english, head=head)}
