"""Move each segment on through its states, and store each step as it happens.

    missing ─► drafted ─► accepted
       ▲──────────┴─────► failed

Only a model's reply changes a state. So a run that is stopped, or split over batch files, goes on
where it was, and an outage counts against nothing.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from mkdocs_ko_translate.checks.fault import Verdict
from mkdocs_ko_translate.checks.policy import Policy
from mkdocs_ko_translate.checks.source import HANGUL
from mkdocs_ko_translate.llm.presets import Model
from mkdocs_ko_translate.llm.prompt import count_tokens, reply_tokens
from mkdocs_ko_translate.segment import EDGE
from mkdocs_ko_translate.storage.cache import Translation, key_of
from mkdocs_ko_translate.translation.editor import Editor, Reading, usable_rewrite
from mkdocs_ko_translate.translation.job import TERMS_AS_SLOTS_AFTER, Job
from mkdocs_ko_translate.translation.lookup import judge_machine
from mkdocs_ko_translate.translation.memory import TranslationMemory
from mkdocs_ko_translate.translation.review import Review, final_review, review_key
from mkdocs_ko_translate.translation.work import Estimate, RunStats, Work
from mkdocs_ko_translate.translation.writer import Writer


class Pipeline:
    """Hands jobs to the writers and the editor, which hand them back to `advance`."""

    def __init__(
        self, memory: TranslationMemory, batch_tokens: Callable[[Model], int], stats: RunStats
    ) -> None:
        settings = self._settings = memory.settings
        assert settings.editor  # there is one wherever there is a model
        self._cache, self._policy, self._stats = memory.cache, settings.policy, stats
        self._writers = [
            Writer(memory, model, batch_tokens(model), self._take_draft, self.advance)
            for model in settings.models
        ]
        self._editor = Editor(memory, settings.editor, batch_tokens(settings.editor))
        self.stages: list[Work[Any]] = [*self._writers, self._editor]

    def add(self, jobs: Iterable[Job]) -> None:
        with self._cache.writing():
            for job in jobs:
                if job.is_afresh:
                    self._forget_failures(job)
                self.advance(job)

    def advance(self, job: Job) -> None:
        """Take a job as far as stored replies allow, and queue it for whoever is needed next."""
        if job.correction:
            self._review(job, job.correction, may_rewrite=False)
            return
        if not job.draft:
            writer = self._writer_for(job)
            if writer:  # else it has failed, which the writers have stored
                writer.add(job)
            return

        verdict = judge_machine(self._policy, job.segment, job.draft)
        if verdict.errors:
            self._send_back(job, verdict, Review())
            return
        if verdict.passes and not self._settings.edits_every_line:
            self._accept(job, job.draft)
            return
        review = self._review(job, verdict)
        if not review:
            return

        rewrite = usable_rewrite(self._policy, job.segment, review, job.draft.cleared)
        if rewrite:
            self._take_rewrite(job, verdict, review, rewrite)
        else:
            self._keep_draft(job, verdict, review)

    def _take_draft(self, job: Job, draft: Translation) -> None:
        self._cache.set_draft(job.key, draft, is_redo=job.is_redo)
        if job.failure.attempts or any(part.failure.attempts for part in job.parts):
            self._stats.repaired.add(job.key)
        if judge_machine(self._policy, job.segment, draft).passes:
            self._stats.translated.add(job.key)
        self.advance(replace(job, draft=draft))

    def _take_rewrite(self, job: Job, draft: Verdict, review: Review, rewrite: Translation) -> None:
        """The editor's change is judged like any reply, so its own flags need a reason too."""
        verdict = judge_machine(self._policy, job.segment, rewrite)
        if verdict.flags:
            second = self._review(job, verdict, may_rewrite=False)
            if not second:
                return
            if not second.cleared:
                self._keep_draft(job, draft, review)
                return
            rewrite = replace(rewrite, cleared=rewrite.cleared | second.cleared)
        else:
            approval = asdict(Review(review.editor, is_from_small_model=review.is_from_small_model))
            self._cache.set_json(review_key(job.segment, verdict.korean), approval)
        self._stats.edited.add(job.key)
        self._accept(job, rewrite, was_flagged=not draft.passes)

    def _keep_draft(self, job: Job, verdict: Verdict, review: Review) -> None:
        assert job.draft
        if verdict.passes:
            if not review.refusals:  # else it stays published, and unread
                self._accept(job, job.draft)
        elif review.cleared or self._insists_on_english(job, verdict):
            cleared = job.draft.cleared | review.cleared
            self._accept(job, replace(job.draft, cleared=cleared), was_flagged=True)
        else:
            self._send_back(job, verdict, review)

    def _insists_on_english(self, job: Job, verdict: Verdict) -> bool:
        """Say whether repair has left a label in English that the editor need not vouch for.

        That is one with no free-standing word, such as `ast.Starred`, or any label where the
        editor is too small to vouch.
        """
        if HANGUL.search(verdict.korean) or any(f.rule != "untranslated" for f in verdict.flags):
            return False
        words = self._policy.read(job.segment).prose.replace(EDGE, "").split()
        has_free_word = any(word.strip("()[]:,").isalpha() for word in words)
        if has_free_word and not self._editor.model.is_small:
            return False
        writer = self._writer_for(job)
        return writer is not None and writer.failure_of(job).attempts >= TERMS_AS_SLOTS_AFTER

    def _review(self, job: Job, verdict: Verdict, *, may_rewrite: bool = True) -> Review | None:
        """Give the editor's answer, or else ask for it."""
        segment, korean, flags = job.segment, verdict.korean, verdict.flags
        review = final_review(self._cache.get_json, self._editor.model, segment, korean, flags)
        if not review:
            then = partial(self.advance, job)
            self._editor.add(Reading(segment, korean, flags, job.previous, may_rewrite, then))
        return review

    def _accept(self, job: Job, translation: Translation, *, was_flagged: bool = False) -> None:
        segment, cache = job.segment, self._cache
        cache.accept(job.key, translation, is_redo=job.is_redo)
        if was_flagged:
            self._stats.translated.add(job.key)
        # It will do for the same English once its column, or the wording that it revised, is gone.
        general = key_of(segment, in_any_sense=not segment.is_fragment)
        if general != job.key:
            stored = cache.get(general).accepted
            verdicts = (judge_machine(self._policy, segment, t, is_accepted=True) for t in stored)
            if not any(verdict.passes for verdict in verdicts):
                cache.accept(general, translation)

    def _send_back(self, job: Job, verdict: Verdict, review: Review) -> None:
        """Have the writer repair a draft whose flags the editor has not cleared."""
        # Repair forces a term in, which makes nonsense unless the English means that term.
        is_sense_unknown = review.refusals > 0 or review.has_reason_alone
        is_final = is_sense_unknown and any(flag.is_binding for flag in verdict.flags)
        with self._cache.writing():
            self._cache.set_draft(job.key, None)
            self._forget_review(job, verdict)
            writer = self._writer_for(job)
            if writer:
                writer.repair(replace(job, draft=None), verdict, is_final=is_final)

    def _writer_for(self, job: Job) -> Writer | None:
        return next((writer for writer in self._writers if not writer.has_given_up(job)), None)

    def _forget_failures(self, job: Job) -> None:
        for writer in self._writers:
            writer.forget_failures(job)
        verdict = _verdict_to_review(self._policy, job)
        if verdict:
            self._forget_review(job, verdict)

    def _forget_review(self, job: Job, verdict: Verdict) -> None:
        self._cache.set_json(review_key(job.segment, verdict.korean), {})


def _verdict_to_review(policy: Policy, job: Job) -> Verdict | None:
    """Judge the Korean that a job has for the editor. None while it needs the writer."""
    return judge_machine(policy, job.segment, job.draft) if job.draft else job.correction


def estimate(memory: TranslationMemory, jobs: Sequence[Job]) -> list[Estimate]:
    """Give the writer's cost and the editor's, if each line passes at once. Empty with no model."""
    settings = memory.settings
    if not (settings.models and settings.editor):
        return []
    model = settings.models[0]
    writer = Writer(memory, model, model.batch_tokens, lambda *_: None, lambda _: None)
    editor = Editor(memory, settings.editor, settings.editor.batch_tokens)
    for job in jobs:
        verdict = _verdict_to_review(settings.policy, job)
        if verdict:
            editor.add(Reading(job.segment, verdict.korean, verdict.flags))
            continue
        writer.add(job)
        if settings.edits_every_line:
            editor.add(Reading(job.segment, _as_long_as_its_korean(job.segment.text)))
    return [writer.estimate(), editor.estimate()]


def _as_long_as_its_korean(english: str) -> str:
    return english + " 글" * (reply_tokens(english) - count_tokens(english))
