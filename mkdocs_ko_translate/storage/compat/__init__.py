"""What we rely on inside diskcache."""
