"""Uses of other projects' private parts, one file a project."""
