"""What each `ko-translate` command does."""
