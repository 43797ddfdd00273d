"""Findings and counts, formatted for people and for machines."""
