"""Measurements of cost, speed and quality. Run each as `python -m benchmarks.NAME --help`."""
