"""Copies of pages at public archives: the archivers, their stored jobs, and what came of each.

The pipeline imports `copies` for every source, so this file imports nothing.
"""
