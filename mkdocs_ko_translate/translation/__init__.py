"""Look up, ask, check, repair, store."""
