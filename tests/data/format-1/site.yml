site_name: Format 1
site_description: About stored formats
nav:
  - First section:
      - Start here: index.md
markdown_extensions: [abbr, admonition, attr_list, def_list, footnotes, pymdownx.keys, pymdownx.mark]
