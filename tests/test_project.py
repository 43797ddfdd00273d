"""The docs, the examples and the wheel."""

import io
import json
import re
import shutil
import subprocess
import sys
import textwrap
from graphlib import TopologicalSorter
from pathlib import Path

import grimp
import jsonschema
import pytest
from mkdocs.utils.yaml import yaml_load

from scripts.generate import generated
from tests.conftest import needs
from tests.support.model import pseudo_korean

ROOT = Path(__file__).parents[1]
SCHEMA = json.loads((ROOT / "docs/schema.json").read_text(encoding="utf-8"))
EXAMPLES = [
    textwrap.dedent(block)
    for path in sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
    for block in re.findall(r"```yaml.*\n((?s:.*?)) *```", path.read_text(encoding="utf-8"))
]


def test_generated_files_are_current():
    stale = [
        path.name for path, text in generated().items() if path.read_text(encoding="utf-8") != text
    ]
    assert not stale, "run `python -m scripts.generate`"


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_yaml_in_the_docs_loads(site, example):
    config = yaml_load(io.StringIO(example.removeprefix("---\n").partition("\n---")[0]))
    assert isinstance(config, dict)
    if "plugins" in config:
        jsonschema.validate(config, SCHEMA)
        site.page("Some words.\n")
        site.write("glossary.csv", "english,korean\n")
        site.write("example.yml", f"site_name: Example\n{example}")
        assert "index.md" in site.cli("status", "-f", "example.yml")


def test_no_modules_import_each_other():
    graph = grimp.build_graph("mkdocs_ko_translate", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) > 100  # it raises at a cycle


def test_the_schema_refuses_a_misspelt_option():
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"plugins": [{"ko-translate": {"glosary": {}}}]}, SCHEMA)


def test_the_manual_builds_strictly_in_both_languages(site):
    site.run("mkdocs", "build", "--strict", "-f", ROOT / "mkdocs.yml", "-d", site.root / "site")
    assert site.html().html["lang"] == "ko" and re.search(
        "[가-힣]", site.content().h1.text + site.content().p.text
    )


@pytest.mark.parametrize("name", ["quickstart", "research-notes"])
def test_an_example_builds_from_its_catalog_with_no_model(site, name):
    shutil.copytree(
        ROOT / "examples" / name, site.root / name, ignore=shutil.ignore_patterns(".cache", "site")
    )
    config = f"{name}/mkdocs.yml"
    assert "0 errors, 0 warnings" in site.cli("check", "-f", config)
    log = site.run("mkdocs", "build", "--strict", "-f", config, env={"HF_HUB_OFFLINE": "1"})
    assert re.search(r"0 segments translated, \d+ reused, 0 left in English", log)


def test_the_wheel_works_alone_in_an_empty_environment(site, tmp_path):
    uv = shutil.which("uv", path=Path(sys.executable).parent)
    needs("uv", uv)
    subprocess.run([uv, "build", "-q", "--wheel", "-o", tmp_path, ROOT], check=True)
    subprocess.run([uv, "venv", "-q", "-p", sys.executable, tmp_path / "env"], check=True)
    subprocess.run(
        [uv, "pip", "install", "-q", "-p", tmp_path / "env", *tmp_path.glob("*.whl")], check=True
    )
    for name in ("index", "two", "three"):
        site.page(f"# Page {name}\n\nSome words.\n", f"{name}.md")
    site.plugins = ["search"]
    site.save()
    for program, *arguments in (
        ["mkdocs", "build", "--strict"],
        ["ko-translate", "translate"],
        ["ko-translate", "check", "--format=html"],
    ):
        subprocess.run(
            [next(tmp_path.glob(f"env/*/{program}")), *arguments], cwd=site.root, check=True
        )
    assert site.text("ko/three/index.html") == pseudo_korean("Page three Some words.")
    assert list((tmp_path / "env").rglob("mkdocs_ko_translate/py.typed"))
