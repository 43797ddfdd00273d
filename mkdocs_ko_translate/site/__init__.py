"""A site's pages in, segments out, Korean HTML back. Nothing here knows a host."""
