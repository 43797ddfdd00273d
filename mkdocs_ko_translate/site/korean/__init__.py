"""What goes into the Korean pages: their text, links, switcher and search."""
