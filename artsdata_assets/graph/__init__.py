"""Makes one graph of a source's repaired pages. `build.py` gives the order:

site_repairs/, times/   what a page's tags and the site's other pages prove
witnesses/              which of the events that were read without markup are sure
merging/, identity/     one node for each thing, under a lasting id (assembly.py)
corrections/, filling/  decisions, page tags, the template and the register (completion.py)
non_events/, limits.py  what is left out
"""
