"""What is opted out is in no request, wherever Markdown or a plugin puts it. The rest is sent."""

import itertools
import random
import re
import unicodedata
import zlib
from typing import NamedTuple

import pytest
from mkdocs.commands.build import build

from mkdocs_ko_translate.commands.workspace import open_workspace
from mkdocs_ko_translate.hosts.choice import SiteChoice
from mkdocs_ko_translate.hosts.mkdocs.build import project_of
from mkdocs_ko_translate.hosts.mkdocs.reading import Reader
from mkdocs_ko_translate.hosts.mkdocs.second_build import Origin, second_config
from mkdocs_ko_translate.site.english.pages import EnglishSite
from mkdocs_ko_translate.site.english.site_text import SiteText
from tests.support.model import pseudo_korean as ko

OFF, ON = "<!-- ko-translate: off -->", "<!-- ko-translate: on -->"
NO = '<span translate="no">'
IMAGE = "https://example.com/a.png"
EXTENSIONS = "footnotes md_in_html attr_list abbr admonition tables def_list".split()
PASSWORD = "Ab1-" + "long" * 10

# In each page SECRET stands for a word that must not be sent, and PUBLIC for one that must.
PASSAGES = {
    "footnote": f"PUBLIC.\n\n{OFF}\n\nText.[^1]\n\n[^1]: A SECRET note.\n\n{ON}",
    "footnotebelow": f"{OFF}\n\nText.[^1]\n\n{ON}\n\nSee.[^2]\n\n[^1]: A SECRET.\n[^2]: A PUBLIC.",
    "footnotecited": f"PUBLIC.[^1]\n\n{OFF}\n\n[^1]: A SECRET *note* (c).\n\n    SECRET.\n\n{ON}",
    "footnoteshared": f"Text.[^1] {OFF}More.[^1]{ON}\n\n[^1]: A PUBLIC note.",
    "footnotechain": f"PUBLIC {NO}x[^1]</span>.\n\n[^1]: See.[^2]\n[^2]: A SECRET.",
    "footnotediv": 'PUBLIC.\n\n<div translate="no" markdown>\nA.[^1]\n\n[^1]: A SECRET.\n</div>',
    "footnotelist": "PUBLIC.\n\nText.[^1]\n{: translate=no }\n\n[^1]: A.\n\n    - One SECRET.",
    "abbreviation": f"PUBLIC QQ tool.\n\n{OFF}\n\n*[QQ]: The SECRET name\n\n{ON}",
    "abbreviationbox": 'PUBLIC QQ.\n\n!!! note notranslate "A"\n\n    *[QQ]: The SECRET name',
    "reference": f'PUBLIC [link][a].\n\n{OFF}\n\n[a]: {IMAGE} "A SECRET title"\n\n{ON}',
    "toc": f"# PUBLIC\n\n[TOC]\n\n{OFF}\n\n## Buying SECRET\n\n### SECRET\n\n{ON}\n\nAfter.",
    "tocspan": f"[TOC]\n\n## A long PUBLIC heading about {NO}SECRET</span> and more",
    "tocattribute": "PUBLIC.\n\n[TOC]\n\n## The SECRET owl {translate=no}",
    "toclabel": f'## PUBLIC {NO}SECRET</span> {{data-toc-label="On SECRET"}}',
    "title": f"# PUBLIC {NO}SECRET</span>[^1]\n\n[^1]: A note.",
    "titleimage": f"# ![logo]({IMAGE}) PUBLIC {NO}SECRET</span>",
    "titlealt": f"# PUBLIC ![SECRET]({IMAGE}){{translate=no}}",
    "titleattribute": f"# ![logo]({IMAGE}) The SECRET owl {{.notranslate}}\n\nPUBLIC.",
    "titleswitch": f"# ![logo]({IMAGE}) PUBLIC {OFF}SECRET{ON}",
    "nested": f"{OFF}\n\nA.\n\n{OFF}\n\nB.\n\n{ON}\n\nSECRET.\n\n{ON}\n\nPUBLIC.",
    "reason": "<!-- ko-translate: off (NDA) -->\n\nSECRET.\n<!-- ko-translate: on (x) -->PUBLIC.",
    "reasonfirst": "PUBLIC.\n\n<!-- Under NDA.\n  ko-translate: OFF -->\n\nSECRET.",
    "misspelled": "PUBLIC.\n\n<!-- ko_translate: of -->\n\n<!-- ko-translate: only -->SECRET.",
    "straying": f"{ON}\n\nPUBLIC.\n\n{OFF}\n\nSECRET.",
    "inelement": f'PUBLIC.\n\n<div translate="no">{OFF}</div>\n\nSECRET.\n\n{ON}',
    "infootnote": f"PUBLIC.[^1]\n\n[^1]: A note. {OFF}\n\nThe SECRET text.\n\n{ON}",
    "example": f"```\n{OFF}\n```\n\nWrite `{OFF}` for PUBLIC.\n\n    {OFF}\n\nAnd PUBLIC again.",
    "mention": "<!-- ko-translate is the plugin that we use -->\n\nPUBLIC.",
    "hidden": "<div hidden>SECRET.</div>\n\n<!-- SECRET -->\n\nPUBLIC <!-- SECRET --> here.",
    "shown": '<div hidden translate="yes">PUBLIC.</div>',
    "code": f"PUBLIC `SECRET`{{translate=no}} and {NO}`SECRET`</span> or {OFF}`SECRET`{ON}.",
    "cell": f"| Name | {NO}SECRET</span> |\n|-|-|\n| `SECRET`{{.notranslate}} | PUBLIC |",
    "row": f"| A | B | C |\n|-|-|-|\n| x {OFF} | `SECRET` | {ON} PUBLIC |",
    "comment": "[//]: # (ko-translate: off)\n\nSECRET.",
    "slip": "---\ntitle: Plan: SECRET\ntranslate: false\n---\n\nSECRET.",
    "late": "\n\n---\ntranslate: false\n---\n\nSECRET.",
    "unended": "---\ntitle: SECRET\ntranslate: false\n\nSECRET.",
    "unspaced": "---\ntranslate:false\n---\n\nSECRET.",
    "capital": "---\ntitle: SECRET\nTranslate: No\n---\n\nSECRET.",
    "password": f"---\npassword: {PASSWORD}\n---\n\nSECRET.",
    "rule": "---\n\nPUBLIC.\n\n---\n\n```yaml\ntranslate: false\n```",
    "included": 'PUBLIC.\n\n--8<-- "docs/internal/a.md"\n\n--8<-- "docs/parts/b.md"',
    "lines": 'PUBLIC.\n\n--8<-- "docs/lender.md:5:5"',
    "lender": f"PUBLIC.\n\n{OFF}\n\nWe buy the SECRET company.\n\n{ON}",
    "snippet": 'PUBLIC QQ.\n\n--8<-- "passage.txt"',
    "linked": "See [](internal/a.md) for PUBLIC.\n\n- [](internal/a.md)\n\nNext is TITLE, sadly.",
    "heading": "PUBLIC.\n\nSee [OWL](tocattribute.md).",
    "common": 'PUBLIC.\n\n--8<-- "common.txt"',
    "hascommon": "## Daily usage\n\nPUBLIC.",
    "typed": "The internal page also says that PUBLIC is typed here.",
}


def marked(name, text):
    return text.replace("SECRET", f"secret{name}").replace("PUBLIC", f"public{name}")


def decomposed(text):
    return unicodedata.normalize("NFD", text)


def secrets_in(text):
    return set(re.findall(r"secret[a-z0-9]*", text.lower()))


def test_no_way_of_opting_out_leaks_and_none_holds_back_more(site, model):
    site.config |= {
        "markdown_extensions": [*EXTENSIONS, "pymdownx.snippets", "pymdownx.smartsymbols"],
        "exclude_docs": "parts/\n",
        "hooks": ["titles.py"],
    }
    site.options["exclude"] = ["internal/"]
    for name, text in PASSAGES.items():
        site.write(f"docs/{name}.md", marked(name, text).encode() + b"\n")
    site.page(f"{OFF}\n\nAll of it.\n", "secretname.md")
    site.page(
        "# Project secrettitle\n\n## Daily usage\n\nsecretshort.\n\n"
        "- The [secretlong](../toc.md) plan.\n\n"
        f'--8<-- "shared.txt"\n\n{marked("typed", PASSAGES["typed"])}\n',
        "internal/a.md",
    )
    site.page("---\ntranslate: false\n---\n\nA secretpart here.\n", "parts/b.md")
    site.write("common.txt", "Daily usage\n")
    site.write("shared.txt", "A publicshared sentence.\n")
    site.write("passage.txt", f"{OFF}\n\n*[QQ]: The secretsnippet\n\n{ON}\n")
    site.write(
        "titles.py",
        """
        def on_page_markdown(markdown, **_):
            title = "Project secrettitle"
            markdown = markdown.replace("OWL", "The secrettocattribute owl")
            return markdown.replace("[]", f"[{title}]").replace("TITLE", title)
        """,
    )
    site.build(clean=False)
    assert secrets_in(model.heard) == set()
    wanted = {f"public{name}" for name, text in PASSAGES.items() if "PUBLIC" in text}
    assert wanted | {"publicshared"} == set(re.findall(r"public\w+", " ".join(model.lines)))
    assert ko("Daily usage") in site.text("ko/common/index.html")
    for name in PASSAGES:  # what is not sent is still shown
        page = f"{name}/index.html"
        assert secrets_in(site.text(f"ko/{page}")) == secrets_in(site.text(page)), name


def test_private_text_has_all_that_is_opted_out_and_nothing_public(site, monkeypatch):
    site.config |= {"markdown_extensions": EXTENSIONS, "draft_docs": "draft.md\n"}
    site.config["exclude_docs"] = "gone.md\n"
    site.options["exclude"] = ["log.md"]
    for name in ("draft", "gone", "log"):
        site.page(f"A *secret{name}*.\n", f"{name}.md")
    site.page(f"Public {NO}secretspan [^1]</span>.\n\n{OFF}secretoff{ON}\n\n[^1]: A secretnote.\n")
    site.save()
    monkeypatch.chdir(site.root)
    with open_workspace(SiteChoice()) as workspace:
        text = workspace.text.private_text()
    assert secrets_in(text) == {f"secret{n}" for n in "draft gone log span off note".split()}
    assert "Public" not in text


@pytest.mark.parametrize(
    ("docs_dir", "patterns", "private"),
    [
        ("docs", ["docs/team/"], "team/a team/b"),
        ("docs", ["./docs/team/*.md", "!/docs/team/b.md"], "team/a"),
        ("docs", ["**/docs/**/a.md"], "team/a docs/a"),
        ("docs", ["docs/"], "docs/a"),
        ("docs", ["/*", "!/team/"], "index docs/a 내부/é"),
        ("docs", ["내부/"], "내부/é"),
        ("docs", [decomposed("docs/내부/é.md")], "내부/é"),
        ("text/en", ["text/en/team/a.md", "# a remark", "index.md"], "team/a index"),
        ("text/en", ["text/en"], "index team/a team/b docs/a 내부/é"),
    ],
)
def test_exclude_takes_either_folder_and_either_form_of_a_name(
    site, model, docs_dir, patterns, private
):
    names = ["index", "team/a", "team/b", "docs/a", "내부/é"]
    for number, name in enumerate(names):
        site.write(decomposed(f"{docs_dir}/{name}.md"), f"# The page{number} text\n")
    site.config["docs_dir"], site.options["exclude"] = docs_dir, patterns
    site.build()
    assert [n for i, n in enumerate(names) if f"page{i}" in model.heard] == [
        name for name in names if name not in private.split()
    ]


def test_a_pattern_that_matches_nothing_is_named(site):
    site.config["hooks"] = ["made.py"]
    site.write(
        "made.py",
        """
        from mkdocs.structure.files import File

        def on_files(files, config):
            files.append(File.generated(config, "api/a.md", content="Made words."))
        """,
    )
    site.page("Open words.\n")
    site.page("---\ntranslate: false\n---\n", "log.md")
    site.options["exclude"] = ["api/", "log.md", "interal/"]
    (warning,) = site.build(clean=False).warnings
    assert "'exclude': 'interal/' matches no page" in warning
    assert "'interal/' matches no page" in site.run("ko-translate", "translate")


def test_the_navigation_tags_and_templates_tell_nothing(site, model):
    site.config["theme"] = {"name": "material", "custom_dir": "overrides"}
    site.plugins = ["tags", "meta"]
    site.config["nav"] = [
        "index.md",
        {"Secret section": [{"Secret entry": "team/a.md"}]},
        {"Secret link": "team/a.md#part"},
        {"Open section": ["team/b.md", "open.md"]},
    ]
    site.write("docs/team/.meta.yml", "translate: false\n")
    for name in "ab":
        site.page("---\ntags: [secret tag]\n---\n# Secret\n\n## Part\n", f"team/{name}.md")
    site.page("<!-- material/tags -->\n")
    site.page("---\ntags: [open tag]\n---\nWords.\n", "open.md")
    site.write(
        "overrides/main.html",
        '{% extends "base.html" %}{% block announce %}<p>Open banner</p>'
        "{# ko-translate: off #}<p>Secret banner</p>{# ko-translate: on #}{% endblock %}",
    )
    site.build(clean=False)
    assert secrets_in(model.heard) == set()
    assert {"Open section", "open tag", "Open banner"} <= set(model.lines)


def test_a_section_named_after_a_private_index_page_is_not_sent(site, model):
    site.plugins = ["awesome-nav"]
    site.write("docs/.nav.yml", "use_index_title: true\n")
    site.page("---\ntitle: Secret plan\ntranslate: false\n---\n", "plan/index.md")
    site.page("Open words.\n", "plan/open.md")
    site.page("More words.\n")
    site.build()
    assert "Secret plan" in site.html().text and secrets_in(model.heard) == set()


def test_a_new_exclude_holds_for_pages_that_a_dirty_rebuild_skips(site, monkeypatch):
    site.page("Secret words.\n")
    monkeypatch.chdir(site.root)
    english = EnglishSite()
    for exclude in ([], ["index.md"]):
        site.options["exclude"] = exclude
        site.save()
        with second_config(Origin("mkdocs.yml")) as config:
            project = project_of(config.plugins["ko-translate"].config, config)
            Reader(project, english).join(config)
            build(config, dirty=True)
        assert english.pages["index.md"].is_excluded == bool(exclude)


def test_the_preview_cuts_a_page_anew_when_what_it_includes_turns_private(site, monkeypatch):
    site.config["markdown_extensions"] = ["pymdownx.snippets"]
    site.page('--8<-- "docs/part.md:4:"\n')
    site.save()
    monkeypatch.chdir(site.root)
    text = None
    for wish, expected in (("true", ["The plan."]), ("false", [])):
        site.page(f"---\ntranslate: {wish}\n---\nThe plan.\n", "part.md")
        with open_workspace(SiteChoice()) as workspace:
            text = SiteText(workspace.text.site, spelled=True, earlier=text)
        assert [s.text for s in text.pages["index.md"].body.segments] == expected


@pytest.mark.parametrize(
    ("options", "exemption"),
    [
        (f"global_password: {PASSWORD}", "password: ''"),
        (f"password_inventory: {{_global: {PASSWORD}}}", "level: ''"),
        ("password_file: passwords.yml", "level: ''"),
        ("global_password: !ENV SET_ONLY_IN_CI", "password: ''"),
        (f"{{global_password: {PASSWORD}, enabled: false}}", "password: ''"),
    ],
)
def test_pages_under_a_global_password_are_neither_sent_nor_stored(site, model, options, exemption):
    site.save()
    plugin = f"plugins:\n- encryptcontent:\n    {options}\n"
    site.replace("mkdocs.yml", "plugins:\n", plugin)
    site.save = lambda: None
    site.write("passwords.yml", f"_global: {PASSWORD}\n")
    site.page("# Secret\n\nThe secret merger.\n", "secret/index.md")
    site.page(f"---\n{exemption}\n---\nOpen words.\n", "open.md")
    site.page("---\ntranslate: true\n---\nShared words.\n", "shared.md")
    site.cli("translate")
    stored = "".join(site.read(path) for path in site.root.glob("translations/**/*.po"))
    assert secrets_in(model.heard + stored) == set()
    assert {"Open words.", "Shared words."} <= set(model.lines)


def test_a_blog_that_shows_its_drafts_does_not_send_them(site, model):
    """`draft: true` is what `mkdocs serve` sets."""
    site.config["theme"] = "material"
    site.plugins = [{"blog": {"draft": True, "draft_if_future_date": True}}]
    site.page("# News\n", "blog/index.md")
    posts = {
        "future": "date: 2999-01-01\ncategories: [Secret future]",
        "draft": "date: 2020-01-01\ndraft: true\ncategories: [Secret layoffs, Open news]",
        "off": "date: 2020-01-02\ntranslate: false\ncategories: [Secret off]",
    }
    for name, meta in posts.items():
        site.page(f"---\n{meta}\n---\n# Secret {name}\n\nSecret lead.\n", f"blog/posts/{name}.md")
    site.page(
        "---\ndate: 2999-01-01\ndraft: false\ncategories: [Open news]\n---\n# Open post\n",
        "blog/posts/open.md",
    )
    site.build()
    assert secrets_in(model.heard) == set()
    assert {"Open news", "Open post"} <= set(model.lines)
    assert "Secret lead." in site.text("ko/blog/index.html")


def test_a_time_stamp_is_bought_once_and_has_one_entry(site, model):
    site.plugins = ["macros"]
    site.config["hooks"] = ["stamp.py"]
    site.write(
        "stamp.py",
        """
        from datetime import datetime

        def on_page_markdown(markdown, **_):
            return markdown.replace("STAMP", datetime.now().isoformat())
        """,
    )
    site.page("Built on {{ now() }} by the *robot*.\n\nHooked at STAMP here.\n\nMeet at 12:30.\n")
    site.build()
    site.cli("translate")
    assert sorted(model.lines) == [
        "Built on <x1/> by the <b2>robot</b2>.",
        "Hooked at <x1/> here.",
        "Meet at 12:30.",
    ]
    site.correct("Built on {{ now() }} by the *robot*.", "*로봇*이 {{ now() }}에 만들었습니다.")
    site.options["provider"] = "none"
    site.build(strict=True)
    site.cli("check")
    assert re.match(r"로봇이 20\d\d-\d\d-\d\d [\d:.]+에 만들었습니다\. ", site.text())
    assert ko("Hooked at") in site.text()


def test_text_that_differs_in_the_korean_build_is_bought_only_as_it_is_shown(site, model):
    site.config["hooks"] = ["office.py"]
    site.write(
        "office.py",
        """
        def on_page_markdown(markdown, config, **_):
            is_korean = config.theme.get("language") == "ko"
            return markdown.replace("OFFICE", "eastern" if is_korean else "western")
        """,
    )
    site.page("# Help\n\nCall the OFFICE office.\n")
    for _ in range(2):
        site.build()
        assert model.lines == ["Help", "Call the eastern office."]
        assert site.text() == ko("Help Call the eastern office.")


def test_text_that_differs_in_every_build_is_bought_once_a_build(site, model):
    site.config["hooks"] = ["count.py"]
    site.write(
        "count.py",
        "import time\ndef on_page_markdown(markdown, **_):\n"
        "    return markdown.replace('COUNT', str(time.time_ns()))\n",
    )
    site.page("# Help\n\nWe have COUNT users.\n")
    site.build()
    assert len(model.lines) == 2 and "users" not in site.text()


WORDS = "server queue restart backup report monthly careful window archive printer".split()
NAME_WORDS = "blue falcon red otter green heron gray lynx pale finch dark moose".split()
ALPHABETS = [
    "青鳥赤山白川黒森金海",
    "бгджзйлпфё",
    "àéîõüçñåøý",
    "강남덕민복산온정춘호",
    "กขคงจชดตทน",
]
# Each has a part that is always public and one that may be opted out, for a sentence and an id.
SHAPES = [
    ("", "{0}"),
    ("", "## {0}"),
    ("", "- {0}"),
    ("", "See the note.[^{1}]\n\n[^{1}]: {0}"),
    ("See the note.[^{1}]", "[^{1}]: {0}"),
    ("", "| Name | Use |\n|-|-|\n| `a` | {0} |"),
    ("", "!!! note\n\n    {0}"),
    ("", f"![{{0}}]({IMAGE})"),
    ("Use ZZ{1} now.", "*[ZZ{1}]: {0}"),
]
CLOSED = [
    f"{OFF}\n\nBLOCK\n\n{ON}",
    f"<!-- ko-translate: off (why) -->\n\n{OFF}\n\nA.\n\n{ON}\n\nBLOCK\n\n{ON}",
    '<div translate="no" markdown>\n\nBLOCK\n\n</div>',
    '<div class="wide notranslate" markdown>\n\nBLOCK\n\n</div>',
]
INLINE = [f"{NO}WORD</span>", f"{OFF}WORD{ON}", "*WORD*{translate=no}", "`WORD`{.notranslate}"]


def markers():
    """Give names without end, none within another: words, short phrases and other scripts."""
    pairs = itertools.product(NAME_WORDS[::2], NAME_WORDS[1::2])
    for number, pair in zip(itertools.count(), itertools.cycle(pairs)):
        digits = [int(digit) for digit in f"{number:03}"]
        yield f"mark{number}x"
        if number < (len(NAME_WORDS) // 2) ** 2:
            yield " ".join(pair).title()
        for alphabet in ALPHABETS:
            yield "".join(alphabet[digit] for digit in digits)


class Block(NamedTuple):
    shape: tuple[str, str]
    words: list[str]
    marker: str
    closed: str = ""
    """How all of it is opted out."""
    inline: str = ""
    """How its marker is opted out."""
    form: str = "NFC"

    def __str__(self):
        marker = unicodedata.normalize(self.form, self.marker)
        word = self.inline.replace("WORD", marker) or marker
        sentence = " ".join(["The", *self.words[:3], word, *self.words[3:]]) + "."
        label = zlib.crc32(self.marker.encode())
        public, text = (part.format(sentence, label) for part in self.shape)
        return f"{public}\n\n{self.closed.replace('BLOCK', text) or text}".strip()


@pytest.mark.parametrize("seed", range(3))
def test_a_marker_in_opted_out_text_is_in_no_request_however_pages_are_edited(site, model, seed):
    chance, names = random.Random(seed), markers()
    site.config["markdown_extensions"] = EXTENSIONS
    site.options["exclude"] = ["internal.md"]
    site.page("".join(f"{word.title()} is a word.\n\n" for word in NAME_WORDS), "words.md")
    internal = []

    def any_form():
        return chance.choice(["NFC", "NFD"])

    def opted(block):
        inline = chance.choice([*INLINE, *[""] * 6]) if block.shape in SHAPES[:7] else ""
        closed = chance.choice([*CLOSED, *[""] * 8])
        return block._replace(closed=closed, inline=inline, form=any_form())

    def new_block():
        return opted(Block(chance.choice(SHAPES), chance.choices(WORDS, k=8), next(names)))

    def edited(block):
        reworded = block._replace(words=[*block.words[:-1], chance.choice(WORDS)])
        redacted = block._replace(marker=next(names))
        moved = Block(SHAPES[0], chance.choices(WORDS, k=4), block.marker, form=any_form())
        if chance.random() < 0.2:
            internal.append(moved)
            return [redacted]
        aside = [redacted, moved._replace(closed=CLOSED[0])]
        return chance.choice([[block], [reworded], [opted(reworded)], [new_block()], aside])

    pages = {f"p{n}.md": [new_block() for _ in range(7)] for n in range(8)}
    for _ in range(4):
        site.page("\n\n".join(map(str, internal)), "internal.md")
        private = {block.marker for block in internal}
        for name, blocks in pages.items():
            meta = chance.choice(["---\ntitle: A: b\ntranslate: false\n---\n", *[""] * 7])
            first, *rest = map(str, blocks)
            site.page(meta + "\n\n".join([re.sub("^## ", "# ", first), "[TOC]", *rest]), name)
            private.update(b.marker for b in blocks if meta or b.closed or b.inline)
        model.calls.clear()
        site.cli("translate")
        site.cli("proofread")
        heard = unicodedata.normalize("NFC", model.heard)
        leaks = [line for line in heard.split("\\n") if any(name in line for name in private)]
        assert heard and private
        assert not leaks
        for path in site.root.glob("translations/ko/p*.po"):  # a person's wording is sent along
            po = site.po(path.name)
            for entry in po.fuzzy_entries():
                entry.fuzzy = chance.random() < 0.3
            po.save()
        pages = {name: [new for old in page for new in edited(old)] for name, page in pages.items()}


SALE = "We sell this plan to NAME and to other customers."


@pytest.mark.parametrize(
    ("name", "now", "internal"),
    [
        ("SuperFalcon", f"Super{NO}Falcon</span>", ""),
        ("€€", f"{OFF}€€{ON}", ""),
        ("Blue Falcon", "*Blue Falcon*{.notranslate}", ""),
        ("falcon", "banks", f"Ask {NO}falcon</span> first."),
        ("Falcon", "banks", "---\ntranslate: false\n---\nThe buyer is FALCON, at last."),
        ("青鳥", "banks", f"{OFF}\n\n这是青鳥计划。"),
    ],
)
def test_a_name_that_turns_private_is_no_old_wording(site, model, name, now, internal):
    site.config["markdown_extensions"] = ["attr_list"]
    site.page("The sky is blue, and a falcon is a bird.\n", "birds.md")
    site.page(SALE.replace("NAME", name))
    site.cli("translate")
    model.calls.clear()
    site.page(SALE.replace("NAME", now))
    site.page(internal, "birds/more.md")
    site.cli("translate")
    assert "this plan" in model.heard and name not in model.heard


def test_a_reviewers_wording_guides_an_edit_beside_private_text(site, model):
    english = SALE.replace("NAME", f"{NO}Falcon</span>")
    site.options["exclude"] = ["log.md"]
    site.page("We sell this plan to other customers first, and to banks later.\n", "log.md")
    site.page(f"{english}\n\nAsk other teams.\n\n{OFF}\n\nAnd the other plan is to wait.\n")
    site.page("Talk to other people, and to other customers.\n", "more.md")
    site.cli("translate")
    site.correct(english, f"이 요금제는 {NO}Falcon</span>과 다른 고객에게 팝니다.")
    site.replace("docs/index.md", "other customers", "new customers")
    site.cli("translate")
    assert "다른 고객에게 팝니다" in model.heard and "Falcon" not in model.heard
