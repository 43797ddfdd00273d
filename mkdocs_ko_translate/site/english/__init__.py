"""The English site as segments, without what is opted out."""
