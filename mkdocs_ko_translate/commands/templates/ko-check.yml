name: ko-check
on:
  push:
    branches:
      - << branch | yaml >>
  pull_request:
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
<% include "setup.yml" %>
      - run: << command("check", "--format", "github") | yaml >>
<% if folder %>
        working-directory: << folder | yaml >>
<% endif %>
