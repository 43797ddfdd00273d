"""The Korean edition of an MkDocs site: reading the English build, and the second build."""
