"""All that we rely on inside Zensical. `runtime.py` has the range of versions."""
