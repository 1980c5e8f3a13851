"""Measurements, never tests. `make bench` runs them all; docs/performance.md has the current figures."""
