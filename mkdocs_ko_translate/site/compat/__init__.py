"""What the Korean site relies on in the themes' markup and scripts."""
