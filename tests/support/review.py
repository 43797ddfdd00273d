"""A reviewer who saves the file of the review page, without a browser."""

import json
from contextlib import chdir

import polib

from mkdocs_ko_translate.commands.workspace import open_workspace
from mkdocs_ko_translate.hosts.choice import SiteChoice
from mkdocs_ko_translate.markup.inline import english_of
from mkdocs_ko_translate.translation.catalog.edits import shown_korean
from mkdocs_ko_translate.translation.catalog.review_file import addresses_of


def texts_of(site):
    """List each use of a text: its page, English, address, Korean, state and neighbour above."""
    site.save()
    with chdir(site.root), open_workspace(SiteChoice(None, None)) as workspace:
        memory, texts = workspace.memory, []
        for page, segments in memory.pages.items():
            addresses = addresses_of(page, segments)
            texts += (
                {
                    "page": page,
                    "english": english_of(segment),
                    "address": addresses[segment],
                    "korean": shown_korean(memory, segment),
                    "state": memory.lookup(segment).state,
                    "above": english_of(segments[number - 1]) if number else "",
                }
                for number, segment in enumerate(segments)
            )
    return texts


class Review:
    def __init__(self, site, name="review.po"):
        self.texts, self.path = texts_of(site), site.root / name
        self.po = polib.POFile()
        self.po.metadata = {
            "Content-Type": "text/plain; charset=UTF-8",
            "X-Ko-Translate-Review": "1",
        }

    def correct(self, english, korean=None, *, use=0, comment=""):
        """Without Korean it is an approval."""
        text = [text for text in self.texts if text["english"] == english][use]
        seen = f"seen {json.dumps(text['korean'], ensure_ascii=False)}\n{comment}".strip()
        korean = text["korean"] if korean is None else korean
        return self._add(msgctxt=text["address"], msgid=english, msgstr=korean, tcomment=seen)

    def ask_for(self, english, korean):
        return self._add(msgctxt="glossary", msgid=english, msgstr=korean)

    def _add(self, **fields):
        self.po.append(polib.POEntry(**fields))
        self.po.wrapwidth = 100_000  # polib would wrap comments, which gettext's tools never do
        self.po.save(str(self.path))
        return self
