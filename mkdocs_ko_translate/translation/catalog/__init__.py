"""Between segments and catalog entries: finding the entry for each, and writing them back."""
