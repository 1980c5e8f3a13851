"""A source's dealings with the register: its build consults it, and its good versions add to it."""

from dataclasses import dataclass, field, replace

from artsdata_assets.decisions.model import Decision
from artsdata_assets.graph.filling.register_fills import OwnWord, Supplement
from artsdata_assets.knowledge.candidates import candidates_digest
from artsdata_assets.pipeline.results import CACHED_RESULTS
from artsdata_assets.pipeline.run import Run, Stage
from artsdata_assets.register.model import Lookalike, Statement
from artsdata_assets.register.statements import statements_of
from artsdata_assets.register.updating import consult, digest_of, file_statements, supplements_in


@dataclass
class Consultation:
    """What one build told the register, a digest of what it was told, and what it should ask a steward."""

    statements: list[Statement] = field(default_factory=list)
    digest: str = ""
    lookalikes: list[Lookalike] = field(default_factory=list)
    carried: list[Decision] = field(default_factory=list)
    """The decisions that were made in other sources."""

    def ask(self, run: Run, word: OwnWord) -> dict[str, Supplement]:
        self.statements = statements_of(run.source.artifact, word, takes_fills=run.source.fill_from_register)
        store, name = run.register_store or run.store, run.source.artifact
        gains = consult(store, name, self.statements)
        self.digest = digest_of(gains) + candidates_digest(store, name)
        self.lookalikes = [found for gain in gains.values() for found in gain.lookalikes]
        supplements = supplements_in(gains)
        self.carried = [decision for supplement in supplements.values() for decision in supplement.decisions]
        return supplements


def consultation_of(run: Run, built_by: Stage) -> Consultation | None:
    """Returns the last build's consultation, or None if the last good graph stood in, as between two seasons."""
    return run.load_if_kept(built_by, "register", Consultation)


def add_to_register(run: Run, built_by: Stage) -> None:
    """Files the statements of a graph that has passed the gates. Those of a held one must not reach other sources."""
    built, consultation = run.results[built_by.name], consultation_of(run, built_by)
    if consultation and file_statements(run.store, run.source.artifact, consultation.statements) and run.source.crawls:
        # The source's digest is now that of its new statements, which is no news to the graph made from them.
        run.results[built_by.name] = built = replace(built, register=consultation.digest)
        CACHED_RESULTS.put(run.store, run.source.artifact, built, built_by.name)
