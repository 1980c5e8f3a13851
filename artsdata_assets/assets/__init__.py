"""Dagster assets: each is a few lines that call the plain functions of a work package."""
