name: ko-translate
on:
  push:
    branches:
      - << branch | yaml >>
  workflow_dispatch:
permissions:
  contents: write
  pull-requests: write
concurrency: ko-translate
jobs:
  translate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with: {ref: "${{ github.ref }}", fetch-depth: 0}
<% include "setup.yml" %>
      - uses: actions/cache/restore@v6
        with:
          path: << cache | yaml >>
          key: ko-translate-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: ko-translate-
      - run: << command("pull-request") | yaml >>
<% if folder %>
        working-directory: << folder | yaml >>
<% endif %>
        env:
          GH_TOKEN: ${{ github.token }}
<% for name, value in environment.items() %>
          << name >>: << value >>
<% endfor %>
      - uses: actions/cache/save@v6
        if: always()  # an unfinished run has paid for its replies too
        with:
          path: << cache | yaml >>
          key: ko-translate-${{ github.run_id }}-${{ github.run_attempt }}
