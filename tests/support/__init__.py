"""Real parts for tests: a model on loopback, sites on disk, and a reader of built pages."""
