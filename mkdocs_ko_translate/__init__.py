"""An MkDocs plugin that builds a checked Korean edition of a site."""
