"""Decides which statements on a site's pages are about the same thing, and makes one node of each thing.

`mentions.py` reads the pages. `entities.py` matches places and agents, `performances.py` events, and `series.py` groups
them. `node_writer.py` writes the nodes. `graph/assembly.py` gives the order.
"""
