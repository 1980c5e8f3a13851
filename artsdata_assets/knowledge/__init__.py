"""One graph across all sources.

`steps` make named graphs and put them on the `shelf`, which is in the store. `output` releases what the shelf
holds, and copies it to the embedded Oxigraph store, to a file or to a SPARQL server. `querying` reads it.
"""
