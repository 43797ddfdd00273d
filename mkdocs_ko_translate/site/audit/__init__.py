"""What is wrong with the Korean site, or left in English, and where."""
