"""A Korean project that builds without this plugin."""
