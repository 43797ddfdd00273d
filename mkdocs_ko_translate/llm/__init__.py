"""Talking to a model: providers, wire formats, retries and prices."""
