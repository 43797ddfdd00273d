"""Zensical as a host. It has no plugins, so `ko-translate build` runs it, once for each language."""
