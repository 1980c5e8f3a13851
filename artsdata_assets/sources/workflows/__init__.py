"""Turning the GitHub workflows that use `artsdata-pipeline-action` into source files."""
