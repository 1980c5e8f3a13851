"""Sources: one YAML file per site, read into a typed, self-contained `Source`."""
