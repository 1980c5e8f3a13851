"""Decides which statements on a site's pages are about the same thing, and makes one node of each thing."""
