"""Notebooks under both hosts. `python scripts/dev.py newest` has a Zensical that builds them."""

import json
from importlib.util import find_spec

import pytest

from tests.support.model import pseudo_korean as ko
from tests.support.site import structure
from tests.support.zensical import ZensicalSite

needs_new_zensical = pytest.mark.skipif(
    not find_spec("zensical.compat.jupyter"), reason="this Zensical builds no notebooks"
)


def notebook(*texts):
    table = "<table><tr><td>secretoutput of a cell</td></tr></table>"
    output = {"output_type": "display_data", "metadata": {}, "data": {"text/html": table}}
    code = {"cell_type": "code", "source": "secretcode()", "execution_count": 1}
    cells = [{"cell_type": "markdown", "source": text} for text in texts]
    cells.append(code | {"outputs": [output]})
    cells = [cell | {"id": f"c{n}", "metadata": {}} for n, cell in enumerate(cells)]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5})


def test_a_notebook_is_a_page_like_any_other(site, model):
    site.config["theme"] = {"name": "material", "font": False}
    site.plugins = ["search", "mkdocs-jupyter"]
    check_notebooks(site, model)


@needs_new_zensical
@pytest.mark.parametrize("processor", ["jupyter", "mkdocs"])
def test_so_it_is_under_zensical(tmp_path, model, processor):
    site = ZensicalSite(tmp_path, model)
    site.plugins = {"mkdocs-jupyter": {"markdown_cell_processor": processor}}
    check_notebooks(site, model)


def check_notebooks(site, model):
    site.options["exclude"] = ["listed.ipynb"]
    site.page("Open [the example](orders.ipynb).\n")
    passage = "<!-- ko-translate: off -->\n\nA secretpassage.\n\n<!-- ko-translate: on -->"
    cells = ["# Counting orders", "## First step\n\nSome **bold** words.", passage]
    site.page(notebook(*cells), "orders.ipynb")
    site.page("# %% [markdown]\n# Words in a script.\n\n# %%\nsecretscript()\n", "script.py")
    site.page(notebook("# The secretlisted"), "listed.ipynb")
    site.page(notebook("---\ntranslate: false\n---\n# The secretmarked"), "marked.ipynb")
    site.page(
        "# ---\n# translate: false\n# ---\n\n# %% [markdown]\n# A secretnote.\n", "marked2.py"
    )
    site.page(notebook("# The secretother"), "other.ipynb")
    site.page(notebook("# 폴더에 둔 노트북"), "ko/other.ipynb")
    site.page(notebook("# The secretmanual"), "manual.ipynb")
    site.page(notebook("# 직접 쓴 노트북"), "manual.ko.ipynb")
    site.cli("translate")
    assert "0 errors" in site.cli("check")
    site.correct("First step", "첫 단계", "orders.po")
    site.build()

    assert "secret" not in model.heard
    name = "ko/orders/index.html"
    page = site.html(name)
    assert page.title.text == f"{ko('Counting orders')} - Test"
    assert page.select_one('.md-nav--secondary a[href="#first-step"]').text.strip() == "첫 단계"
    assert page.select_one(".ko-translate-notice") and page.select_one("a[data-ko-translate=en]")
    assert site.content(name).strong.text == ko("bold")
    assert structure(site.content(name)) == structure(site.content("orders/index.html"))
    assert "secretoutput of a cell" in site.text(name)
    assert ko("Words in a script.") in site.text("ko/script/index.html")
    assert site.html("ko/manual/index.html").title.text == "직접 쓴 노트북 - Test"
    assert site.content("ko/manual/index.html").h1["id"] == "the-secretmanual"
    assert "폴더에 둔 노트북" in site.text("ko/other/index.html")
    assert not list(site.root.glob("site/**/manual.*"))
