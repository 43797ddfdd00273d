site_name: Lantern
site_description: A small job queue for Python
theme:
  name: material
  font: false
  icon: {logo: material/lamp}
  features: [navigation.sections, navigation.footer, content.code.copy]
  palette:
    - scheme: default
      primary: indigo
      toggle: {icon: material/weather-night, name: Switch to dark mode}
    - scheme: slate
      primary: indigo
      toggle: {icon: material/weather-sunny, name: Switch to light mode}
nav:
  - index.md
  - retries.md
markdown_extensions:
  - admonition
  - attr_list
  - toc: {permalink: true}
  - pymdownx.highlight
  - pymdownx.keys
  - pymdownx.superfences
plugins:
  - search
  - ko-translate:
      notice: 이 페이지의 한국어는 모델이 작성했으며 원어민의 검토를 받지 않았습니다.
      glossary:
        keep: [Lantern, Python]
        translate:
          queue: {ko: 대기열, bilingual: true, avoid: [큐]}
          worker: 워커
          job: 작업
