"""The commands of `ko-translate`, each with its options. `cli.py` lists them."""
