"""A site with a zensical.toml, built and commanded as a user would."""

import json

from tests.support.site import Site


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(k)} = {toml(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


class ZensicalSite(Site):
    def __init__(self, root, model):
        super().__init__(root, model)
        self.config["theme"] = {"font": False}
        self.plugins = {}

    def save(self):
        config = self.config | {"plugins": self.plugins | {"ko-translate": self.options}}
        text = "[project]\n" + "".join(f"{key} = {toml(value)}\n" for key, value in config.items())
        if not (self.root / "zensical.toml").exists() or self.read("zensical.toml") != text:
            self.write("zensical.toml", text.encode())

    def build(self, status=0):
        return self.cli("build", "--strict", status=status)

    def start(self, program, *arguments, **options):
        """What `mkdocs` does for an MkDocs site, `ko-translate` does here."""
        program = "ko-translate" if program == "mkdocs" else program
        return super().start(program, *arguments, **options)
