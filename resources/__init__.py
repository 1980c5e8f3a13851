"""Dagster resources: what assets and sensors are handed to reach the store and the sources."""
