"""Finding and reading the pages of a source. `crawler.crawl` is the way in; HTTP itself belongs in `fetch`."""
