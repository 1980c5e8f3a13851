"""A page's entities as RDF, and back again with no more changed than an update changed."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec.structs import replace
from pyoxigraph import BlankNode, Literal, NamedNode, Quad, Store

from artsdata_assets.model.entities import Value, first_text
from artsdata_assets.model.graph import Entity, Link, Text
from artsdata_assets.model.iris import is_iri
from artsdata_assets.model.issues import IssueKind
from artsdata_assets.model.origins import Origin
from artsdata_assets.repairs.terms import in_namespace
from artsdata_assets.repairs.tracing import traced
from artsdata_assets.vocabulary import DERIVED_FROM, RDF_TYPE, SCHEMA, XSD, family, iri

Subject = NamedNode | BlankNode
Term = Subject | Literal
TYPE = NamedNode(RDF_TYPE)
MAX_DEPTH = 48


class PageTriples:
    """Remembers what RDF forgets: the order of values, the spelling of literals, and what each node came from."""

    def __init__(self, roots: list[Entity], url: str) -> None:
        self.quads: dict[Quad, int] = {}
        """Each with its position on the page."""
        self.entities: dict[Subject, Entity] = {}
        self.values: dict[Subject, dict[str, list[Value]]] = {}
        """What all the entities that are one subject state, with the origins."""
        self.spellings: dict[Literal, Text] = {}
        self._labels: dict[str, BlankNode] = {}
        self.roots = [self._add(root) for root in roots]
        self.hints = set(self._hints(NamedNode(url)) if is_iri(url) else ()) - self.quads.keys()
        """What updates written for the Ruby action count on finding. The graph adds these for good, later."""

    def _hints(self, page: NamedNode) -> Iterator[Quad]:
        yield from (Quad(root, NamedNode(DERIVED_FROM), page) for root in self.roots)
        for subject, entity in self.entities.items():
            if entity.family == "Event" and "url" not in entity.properties:
                yield Quad(subject, NamedNode(iri("url")), page)

    def _add(self, entity: Entity) -> Subject:
        subject = self._subject(entity)
        if self.entities.get(subject) == entity:
            return subject  # A copy: its unnamed parts, such as an address, must not be added again.
        if subject not in self.entities or not self.entities[subject].properties:
            self.entities[subject] = entity
        for name, values in entity.properties.items():
            stated = self.values.setdefault(subject, {}).setdefault(name, [])
            stated += [Link(v.id, v.origin) if isinstance(v, Entity) and v.id else v for v in values]
        pairs: list[tuple[NamedNode, Term]] = [(TYPE, NamedNode(iri(name))) for name in entity.types]
        pairs += [(NamedNode(iri(name)), self._term(v)) for name, values in entity.properties.items() for v in values]
        for predicate, term in pairs:
            self.quads.setdefault(Quad(subject, predicate, term), len(self.quads))
        return subject

    def _subject(self, entity: Entity) -> Subject:
        if entity.id is None:
            return BlankNode()
        subject = self._labels.setdefault(entity.id, BlankNode()) if entity.id[0] == "_" else NamedNode(entity.id)
        first = self.entities.get(subject, entity)
        # Different shows under one id must not become one node.
        pairs = [(first_text(first, name), first_text(entity, name)) for name in ("name", "startDate")]
        return BlankNode() if any(one and other and one != other for one, other in pairs) else subject

    def _term(self, value: Value) -> Term:
        if isinstance(value, Entity):
            return self._add(value)
        if isinstance(value, Link):
            return NamedNode(value.iri)
        if not value.datatype:
            return Literal(value.text, language=value.language or None)
        literal = _as_stored(value)
        self.spellings.setdefault(literal, Text(value.text, datatype=value.datatype))
        return literal


class Rebuilder:
    """Nests the triples that an update left. What it unlinked is gone, unless it is an event."""

    def __init__(self, before: PageTriples, quads: Iterable[Quad], kind: IssueKind, origin: Origin) -> None:
        """`kind` names the update in the values that it changed, and `origin` is that of the entities that it made."""
        self._before, self._kind, self._origin = before, kind, origin
        self._quads: dict[Subject, list[Quad]] = {}
        self._built: set[Subject] = set()
        self._labels: dict[Subject, str] = {}
        # The page's values in the page's order, then the update's in an order that does not vary between runs.
        for quad in sorted(quads, key=lambda quad: (before.quads.get(quad, len(before.quads)), _order(quad))):
            if isinstance(quad.subject, NamedNode | BlankNode):
                self._quads.setdefault(quad.subject, []).append(quad)
        self._mentions = Counter(quad.object for quads in self._quads.values() for quad in quads)
        added = [subject for subject in self._quads if subject not in before.entities and subject not in self._mentions]
        events = [subject for subject in self._quads if family(self._types(subject)) == "Event"]
        self._roots = set(before.roots)
        self._pending = [*before.roots, *added, *events]

    def entities(self) -> list[Entity]:
        # `_pending` grows while it is read, when nesting gets too deep.
        return [self._entity(s, 0) for s in self._pending if s in self._quads and s not in self._built]

    def _types(self, subject: Subject) -> list[str]:
        terms = [quad.object for quad in self._quads.get(subject, ()) if quad.predicate == TYPE]
        return list(dict.fromkeys(_bare(term) for term in terms if isinstance(term, NamedNode)))

    def _entity(self, subject: Subject, depth: int) -> Entity:
        original = self._before.entities.get(subject, Entity([], {}, origin=self._origin))
        self._built.add(subject)
        label = self._id(subject, needed=self._mentions[subject] > (1 if depth else 0))
        properties: dict[str, list[Value]] = {}
        for quad in self._quads[subject]:
            if quad.predicate != TYPE and isinstance(quad.object, NamedNode | BlankNode | Literal):
                name = _bare(quad.predicate)
                properties.setdefault(name, []).append(self._value(name, quad.object, depth))
        stated = replace(original, properties=self._before.values.get(subject, {}))
        # One property at a time, since nothing ties what an update adds to what it deletes from another.
        properties = {name: traced(stated, {name: values}, self._kind)[name] for name, values in properties.items()}
        return replace(original, types=self._types(subject), id=label, properties=properties)

    def _id(self, subject: Subject, *, needed: bool) -> str | None:
        if isinstance(subject, NamedNode):
            return subject.value
        original = self._before.entities.get(subject)
        if original and original.id:
            return original.id
        return self._labels.setdefault(subject, f"_:updated-{len(self._labels)}") if needed else None

    def _value(self, name: str, term: Term, depth: int) -> Value:
        if isinstance(term, Literal):
            datatype = "" if term.language or term.datatype.value == f"{XSD}string" else term.datatype.value
            return self._before.spellings.get(term) or Text(term.value, term.language or "", datatype)
        is_url = name in ("url", "sameAs") and isinstance(term, NamedNode)
        if term in self._quads and term not in self._built and term not in self._roots and not is_url:
            if depth < MAX_DEPTH:
                return self._entity(term, depth + 1)
            self._pending.append(term)
        if isinstance(term, NamedNode):
            return Link(in_namespace(term.value))
        return Entity([], {}, self._id(term, needed=True))


def _bare(term: NamedNode) -> str:
    full = in_namespace(term.value)
    return full.removeprefix(SCHEMA) if full.removeprefix(SCHEMA).isalnum() else full


def _order(quad: Quad) -> list[str]:
    """Returns a sort key that ignores the labels of blank nodes, which are random."""
    return ["" if isinstance(term, BlankNode) else str(term) for term in (quad.predicate, quad.object, quad.subject)]


@lru_cache(maxsize=4096)
def _as_stored(value: Text) -> Literal:
    """Returns a typed literal as Oxigraph gives it back: "+00:00" becomes "Z"."""
    store = Store()
    store.add(Quad(TYPE, TYPE, Literal(value.text, datatype=NamedNode(value.datatype))))
    return next(quad.object for quad in store if isinstance(quad.object, Literal))
