"""Rendered pages to segments, and segments back to HTML or Markdown. No I/O."""
