"""Sets each thing's id."""

from collections import Counter
from datetime import date, timedelta
from itertools import count

from artsdata_assets.compare.authorities import ARTSDATA, authority_of
from artsdata_assets.compare.grouping import filed, grouped
from artsdata_assets.compare.urls import host_of
from artsdata_assets.graph.identity.memory import IdChange, Memory, Remembered, still_remembered
from artsdata_assets.graph.identity.minting import minted_id
from artsdata_assets.graph.identity.recognition import Recognition
from artsdata_assets.graph.identity.signatures import MAX_KEYS, MatchRule, Signature
from artsdata_assets.graph.merging.things import Thing
from artsdata_assets.model.issues import Issue, IssueKind
from artsdata_assets.vocabulary import FAMILIES

ID_SHARED = IssueKind(
    "id-shared",
    "repair",
    "One @id is on different things, so each was given an id of its own.",
    "Un même @id est porté par des éléments différents : chacun a reçu son propre identifiant.",
)
ID_REPLACED = IssueKind(
    "id-replaced",
    "repair",
    "One thing has had several @ids, and only one was kept.",
    "Un même élément a porté plusieurs @id, et un seul a été gardé.",
)
ID_RESERVED = IssueKind(
    "id-artsdata",
    "repair",
    "Only Artsdata may describe its own ids, so this one became a sameAs link.",
    "Seul Artsdata peut décrire ses propres identifiants : celui-ci est devenu un lien sameAs.",
)
ID_CHANGED = IssueKind(
    "id-changed",
    "doubt",
    "The site changed this thing's @id, so it is published under the new one. Links to the old one no longer work.",
    "Le site a changé l'@id de cet élément, qui est publié sous le nouveau. Les liens vers l'ancien sont rompus.",
)
ID_MOVED = IssueKind(
    "id-site-moved",
    "doubt",
    "The site has moved, and its own @ids changed with it. Tell Artsdata, whose links to the old ones no longer work.",
    "Le site a déménagé, et ses @id ont changé avec lui. Avisez Artsdata : ses liens vers les anciens sont rompus.",
)

CHANGE_SHOWN_FOR = timedelta(days=30)
"""Each run replaces the report, and a steward does not read every one."""


class Identifier:
    def __init__(self, site: str, memory: Memory, today: date, issues: list[Issue]) -> None:
        self._site = site
        self._memory = memory
        self._today = today
        self._issues = issues
        self._taken: set[str] = set()
        self.merged: dict[str, set[str]] = {}
        """By id, the ids that a thing's parts had in the last build, if it was then several things."""

    def mint(self, *facts: str) -> str:
        """Returns an id that nothing else has, or had."""
        candidate = minted_id(self._site, *facts)
        attempts = count(2)
        while candidate in self._taken:
            candidate = minted_id(self._site, *facts, str(next(attempts)))
        self._taken.add(candidate)
        return candidate

    def identify(self, signatures: dict[Thing, Signature]) -> Memory:
        """Sets `id` on every thing, and returns what to remember."""
        bases = _distinct_bases(signatures)
        for thing, basis in bases.items():
            signatures[thing].add(MatchRule.EXACT, *basis)
        recognition = Recognition(signatures, self._memory.things, self._today)
        known = recognition.found
        own, shared = self._site_ids(list(signatures))
        remembered = {entry.id for entry in self._memory.things}
        for thing, entry in known.items():
            if not (thing in own and own[thing] not in remembered and _has_left(thing, entry.id)):
                thing.id = entry.id
        in_use = {thing.id for thing in known}
        self._taken = remembered | set(own.values())
        for thing, basis in bases.items():
            if not thing.id:
                thing.id = own[thing] if thing in own and own[thing] not in in_use else self.mint(*basis)
        for thing, absorbed in recognition.absorbed.items():
            if len(former := {*absorbed, *([known[thing].id] if thing in known else [])}) > 1:
                self.merged[thing.id] = former
        contested = shared | {thing.id for thing in signatures}
        series = {thing.id for thing in signatures if thing.performances}
        for thing in signatures:
            self._report(thing, contested, series)
        entries = self._entries(signatures, known)
        changes = self._changes(known)
        return Memory(entries, sorted(shared), changed_ids=changes, has_ages=bool(entries))

    def _changes(self, known: dict[Thing, Remembered]) -> dict[str, IdChange]:
        """Reports the site's own ids that it has lately changed, and returns them."""
        changes = {}
        for thing, entry in known.items():
            is_new = thing.id != entry.id and "/genid/" not in entry.id
            change = IdChange(entry.id, self._today) if is_new else self._memory.changed_ids.get(thing.id)
            if change and self._today - change.day <= CHANGE_SHOWN_FOR:
                changes[thing.id], first = change, thing.mentions[0]
                kind = ID_CHANGED if host_of(change.former_id) == host_of(thing.id) else ID_MOVED
                about = {"entity": thing.id, "property": "@id", "where": first.text("name")}
                self._issues.append(kind.at(first.page.url, change.former_id, thing.id, **about))
        return dict(sorted(changes.items()))

    def _site_ids(self, things: list[Thing]) -> tuple[dict[Thing, str], set[str]]:
        """Returns the site's id for each thing that may keep one, and the ids that are on several things."""
        distrusted = set(self._memory.shared_ids)
        owned: dict[Thing, list[str]] = {}
        shared = set()
        for site_id, claimants in filed(things, _site_ids_of).items():
            rivals = _foremost(claimants)
            if len(rivals) > 1 or site_id in distrusted:
                shared.add(site_id)
            owner = _owner(rivals, distrusted=site_id in distrusted)
            if owner and authority_of(site_id) != ARTSDATA:
                owned.setdefault(owner, []).append(site_id)
        # A venue with another id on each page has no id of its own. An event with a few is known by its own page's.
        own = {
            thing: min((site_id for site_id in _site_ids_of(thing) if site_id in ids), key=shared.__contains__)
            for thing, ids in owned.items()
            if thing.family == "Event" or len(ids) <= 2
        }
        return own, shared

    def _report(self, thing: Thing, shared: set[str], series: set[str]) -> None:
        """Records an issue for each id of the site's that the thing does not keep, unless its series has it."""
        for mention in thing.mentions:
            if mention.site_id and mention.site_id != thing.id and mention.site_id not in series:
                is_reserved = authority_of(mention.site_id) == ARTSDATA
                kind = ID_RESERVED if is_reserved else ID_SHARED if mention.site_id in shared else ID_REPLACED
                name = mention.text("name")
                self._issues.append(kind.at(mention.page.url, mention.site_id, thing.id, entity=thing.id, where=name))

    def _entries(self, signatures: dict[Thing, Signature], known: dict[Thing, Remembered]) -> list[Remembered]:
        entries = []
        generation = max((entry.generation + 1 for entry in self._memory.things), default=0)
        for thing, signature in signatures.items():
            keys = [key for rule in sorted(signature.keys) for key in signature.keys[rule]]
            before = known.get(thing)
            former = [key for key in (*before.keys[1:3], *before.former_keys) if key not in keys] if before else []
            facts = signature.day, signature.town, signature.postal_code
            age = before.generation if before and before.id == thing.id else generation
            entries.append(Remembered(thing.id, keys, former[:MAX_KEYS], *facts, generation=age, clock=signature.clock))
        present = {entry.id for entry in (*entries, *known.values())}
        missing = [entry for entry in self._memory.things if entry.id not in present]
        return sorted(entries + still_remembered(missing, self._today), key=lambda entry: entry.id)


def _distinct_bases(signatures: dict[Thing, Signature]) -> dict[Thing, tuple[str, ...]]:
    """Returns the facts to mint each id from. Details are added only where needed, as each may change."""
    bases = {}
    for basis, things in grouped(signatures, lambda thing: signatures[thing].basis).items():
        seen: Counter[tuple[str, ...]] = Counter()
        details = Counter(signatures[thing].detail for thing in things)
        for thing in things:
            detail = signatures[thing].detail
            # Namesakes that only their coordinates tell apart must not depend on the order of their pages.
            if details[detail] > 1 and signatures[thing].position:
                detail += (signatures[thing].position,)
            seen[detail] += 1
            bases[thing] = basis if len(things) == 1 else (*basis, *detail, str(seen[detail]))
    return bases


def _site_ids_of(thing: Thing) -> list[str]:
    return list(dict.fromkeys(mention.site_id for mention in thing.mentions if mention.site_id))


def _has_left(thing: Thing, old_id: str) -> bool:
    """Returns whether every mention now has an id, and none has the old one."""
    return all(mention.site_id not in (None, old_id) for mention in thing.mentions)


def _foremost(claimants: list[Thing]) -> list[Thing]:
    """Returns the claimants of the first family: an id that is on an event and on its web page is the event's."""
    by_family = grouped(claimants, lambda thing: thing.family)
    return next(by_family[family] for family in (*FAMILIES, None) if family in by_family)


def _owner(rivals: list[Thing], *, distrusted: bool) -> Thing | None:
    """Returns the thing that may keep an id. One that is on the nights of a run goes to their series."""
    series = next((thing for thing in rivals if thing.performances), None)
    if series and {series, *series.performances}.issuperset(rivals):
        return series
    return rivals[0] if len(rivals) == 1 and not distrusted else None
