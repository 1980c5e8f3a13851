"""Where a finished build goes: the embedded Oxigraph store, a file, a SPARQL server."""
