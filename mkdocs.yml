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
  - Setting up:
      - providers.md
      - privacy.md
      - glossary.md
      - terms.md
      - teams.md
  - Publishing:
      - site.md
      - english.md
      - code.md
      - plugins.md
      - languages.md
      - zensical.md
      - export.md
  - Reviewing:
      - checks.md
      - proofreading.md
      - preview.md
      - review-page.md
      - review.md
      - importing.md
      - manual-pages.md
  - Reference:
      - options.md
      - cli.md
      - command.md
      - batch.md
      - benchmarks.md
  - Developing:
      - architecture.md
      - contributing.md
markdown_extensions:
  - admonition
  - toc: {permalink: true}
  - pymdownx.superfences
plugins:
  - search
  - ko-translate:
      provider: !ENV [KO_PROVIDER, none]
      notice: 이 페이지의 한국어는 모델이 작성했으며 원어민의 검토를 받지 않았습니다.
      glossary:
        keep: [MkDocs, Python, Zensical, Material]
        translate:
          glossary: 용어집
          catalog: 카탈로그
          segment: {ko: 세그먼트, note: one run of prose}
          provider: {ko: 제공자, note: who serves a model}
          proofreading: 교정
          switcher: 언어 전환기
          slot: 슬롯
