"""Each use of another project's private parts, one file for each project."""
