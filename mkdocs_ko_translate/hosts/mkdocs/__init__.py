"""MkDocs as a host: the plugin, and the two builds."""
