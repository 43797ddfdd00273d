"""Write what is derived from the code: the JSON Schema, and the docs' tables and workflows.

python -m scripts.generate
"""

import json
import re
from pathlib import Path

from mkdocs.config import config_options as c

from mkdocs_ko_translate.checks.protection import SWITCHES
from mkdocs_ko_translate.checks.rules import ALWAYS_ERRORS, CHECKS
from mkdocs_ko_translate.commands.github import Workflows
from mkdocs_ko_translate.config import RANGES, SEVERITIES, ModelOptions, Options
from mkdocs_ko_translate.glossary.terms import ENTRY_FIELDS
from mkdocs_ko_translate.llm.presets import PRESETS
from mkdocs_ko_translate.markup.code_blocks import ALL_CODE

DOCS = Path(__file__).resolve().parents[1] / "docs"
JSON_TYPES = {
    str: "string",
    int: "integer",
    float: "number",
    bool: "boolean",
    dict: "object",
    list: "array",
}
TEXT = {"type": "string"}
TEXTS = {"type": ["string", "array"], "items": TEXT}


def closed(properties: dict) -> dict:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def type_of(option) -> dict:
    if isinstance(option, c.Optional):
        return type_of(option.option)
    if isinstance(option, c.Choice):
        return {"enum": list(option.choices)}
    if isinstance(option, c.DictOfItems):
        return {"type": "object", "additionalProperties": type_of(option.option_type)}
    kinds = option._type if isinstance(option._type, tuple) else (option._type,)
    return {"type": [JSON_TYPES[kind] for kind in kinds]}


def properties_of(options) -> dict:
    properties = {}
    for name, option in options._schema:
        properties[name] = {"description": option.__doc__, **type_of(option)}
        if option.default not in (None, "", {}, []):
            properties[name]["default"] = option.default
        if name in RANGES:
            properties[name]["minimum"], properties[name]["maximum"] = RANGES[name]
    return properties


def schema() -> dict:
    kinds = {"accept": TEXTS, "except": TEXTS, "avoid": TEXTS, "bilingual": {"type": "boolean"}}
    entry = closed(
        {
            name: {"description": about, **kinds.get(name, TEXT)}
            for name, about in ENTRY_FIELDS.items()
        }
    )
    options = properties_of(Options)
    options["enabled"] = {"description": "`false` builds the English alone.", "type": "boolean"}
    options["exclude"] |= TEXTS
    options["command"] |= TEXTS
    for name in ("fallback_model", "proofread_model"):
        options[name] |= closed(properties_of(ModelOptions)) | {"type": ["string", "object"]}
    options["code"] |= closed({kind: {"type": "boolean"} for kind in sorted(ALL_CODE)})
    options["protect"] |= closed(
        {name: {"description": about, "type": "boolean"} for name, about in SWITCHES.items()}
    )
    options["checks"] |= closed(
        {
            name: {
                "description": check.about,
                "enum": ["error"] if name in ALWAYS_ERRORS else [*SEVERITIES, False],
            }
            for name, check in CHECKS.items()
        }
        | {"missing": {"description": "All English has Korean.", "enum": [*SEVERITIES, False]}}
    )
    options["glossary"] |= closed(
        {
            "keep": TEXTS
            | {"items": {"type": ["string", "object"], "additionalProperties": entry}},
            "translate": {
                "type": ["object", "array"],
                "additionalProperties": {"anyOf": [TEXT, entry]},
            },
            "files": TEXTS,
        }
    )
    plugin = {"properties": {"ko-translate": closed(options) | {"type": ["object", "null"]}}}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "mkdocs.yml with mkdocs-ko-translate",
        "properties": {"plugins": {"items": plugin, **plugin}},
    }


def code(value: object) -> str:
    return "" if value in (None, "", {}, []) else f"`{str(value).replace('True', 'true')}`"


TABLES = {
    "options": [("Option", "Default", "Meaning")]
    + [(code(name), code(option.default), option.__doc__) for name, option in Options._schema],
    "checks": [("Name", "Default", "What must hold")]
    + [
        (code(n), check.severity + " (fixed)" * (n in ALWAYS_ERRORS), check.about)
        for n, check in CHECKS.items()
    ],
    "protections": [("Switch", "Protects")]
    + [(code(name), about) for name, about in SWITCHES.items()],
    "entry-fields": [("Field", "Meaning")]
    + [(code(name), about) for name, about in ENTRY_FIELDS.items()],
    "presets": [("Provider", "Address", "Key variable", "Default model", "Context")]
    + [
        (
            code(name),
            code(p.base_url.format(f"${p.url_env}")),
            code(p.key_env),
            code(p.model),
            f"{p.context_tokens:,}",
        )
        for name, p in PRESETS.items()
        if p.base_url
    ],
}


def table(name: str) -> str:
    head, *rows = TABLES[name]
    return "".join(f"| {' | '.join(row)} |\n" for row in (head, ["---"] * len(head), *rows))


def generated() -> dict[Path, str]:
    files = {DOCS / "schema.json": json.dumps(schema(), indent=1, ensure_ascii=False) + "\n"}
    for path in DOCS.glob("*.md"):
        files[path] = re.sub(
            r"(<!-- generated: ([\w-]+) -->\n\n)(?:\|.*\n)*",
            lambda match: match[1] + table(match[2]),
            path.read_text(encoding="utf-8"),
        )
        files[path] = re.sub(
            r'(?s)(```yaml title=".github/workflows/(ko-[\w.]+)"\n).*?(?=```)',
            lambda match: match[1] + Workflows().text(match[2]),
            files[path],
        )
    return files


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_text(text, encoding="utf-8", newline="\n")
