"""A source's stages, from its website to a version and its archived pages, as plain functions over the store."""
