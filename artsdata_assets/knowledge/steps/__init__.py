"""One module per step. Each step is a Dagster asset, and owns the named graph of the same name."""

from artsdata_assets.knowledge.steps import entities, identifier_links, inference, ingest, relations, triplestore, works

ENRICHMENTS = (works.STEP, relations.STEP)
"""A new enrichment is listed here, and nowhere else."""

_INFERENCE = inference.after(*ENRICHMENTS)
STEPS = (ingest.STEP, identifier_links.STEP, entities.STEP, *ENRICHMENTS, _INFERENCE, triplestore.after(_INFERENCE))
"""In the order in which they run."""
