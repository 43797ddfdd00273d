"""What is stored: the cache of model replies, and the catalog that people edit."""
