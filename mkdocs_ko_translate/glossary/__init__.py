"""The user's terms: their entries, their files, and finding them in prose."""
