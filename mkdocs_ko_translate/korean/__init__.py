"""Facts of the Korean language: particles, sentence endings and stock labels. No I/O."""
