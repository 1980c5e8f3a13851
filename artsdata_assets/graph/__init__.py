"""From the markup of many pages to one graph: repaired, identified, merged, filled and trimmed."""
