"""The name of the page that a server shows for an address that it lacks."""

from mkdocs_ko_translate.site.languages import ERROR_PAGE

__all__ = ["ERROR_PAGE"]
