"""Gives each thing an id that lasts: the site's own, a remembered one, or one minted from what the site states."""
