"""Finding and reading the pages of a source."""
