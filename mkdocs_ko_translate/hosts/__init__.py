"""The site generators that we run under. A host only finds pages and writes them."""
