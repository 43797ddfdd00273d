"""Turning jobs into a request for translation, and its reply into tagged Korean. No network."""
