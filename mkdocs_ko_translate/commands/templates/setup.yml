      - uses: actions/setup-python@v7
        with:
          python-version: "<< python >>"
<% for arguments in installs %>
      - run: << ("pip install " + arguments) | yaml >>
<% endfor %>
