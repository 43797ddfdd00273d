"""Proposing glossary entries, with a model's help."""
