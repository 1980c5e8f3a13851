"""The keys of a source file, in one group per stage, so that a change rebuilds only what it affects."""
