site_name: mkdocs-ko-translate
theme:
  name: material
  font: false
  features: [content.code.copy]
validation:
  anchors: warn
  omitted_files: warn
nav:
  - index.md
  - glossary.md
  - checks.md
  - providers.md
  - review.md
  - preview.md
  - site.md
  - export.md
  - options.md
  - cli.md
  - benchmarks.md
  - architecture.md
  - contributing.md
markdown_extensions:
  - admonition
  - toc: {permalink: true}
  - pymdownx.superfences
plugins:
  - search
  - ko-translate:
      provider: none
      # Only the first page has Korean so far.
      exclude: ["*.md", "!index.md"]
      notice: 이 페이지의 한국어는 모델이 작성했으며 원어민의 검토를 받지 않았습니다.
      glossary:
        keep: [MkDocs, Python]
        translate:
          glossary: 용어집
          catalog: 카탈로그
