"""Zensical as a host. It has no plugins, so `ko-translate` runs it, once for each language."""
