site_name: Research notes
theme:
  name: material
  font: false
markdown_extensions:
  - footnotes
  - pymdownx.arithmatex: {generic: true}
extra_javascript:
  - https://cdn.jsdelivr.net/npm/mathjax@3/es5/tex-mml-chtml.js
plugins:
  - search
  - ko-translate:
      style: 한다체
      notice: 이 페이지의 한국어는 모델이 작성했으며 원어민의 검토를 받지 않았습니다.
      glossary:
        files: [glossary.csv]
