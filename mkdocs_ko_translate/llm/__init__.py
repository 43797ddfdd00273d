"""Talking to a model: the request format, batches, providers and retries."""
