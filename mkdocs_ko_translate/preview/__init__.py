"""The live preview: background translation, and the review layer on each page."""
