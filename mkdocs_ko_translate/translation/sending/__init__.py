"""How requests travel: over HTTP within a budget, or through batch files."""
