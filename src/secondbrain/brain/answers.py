"""Questions, the checking of answers, and the sources that are asked."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from secondbrain.brain.area import Area, Late

if TYPE_CHECKING:
    import secondbrain as core
    import secondbrain.answers.answer
    import secondbrain.answers.live
    import secondbrain.answers.pipeline
    import secondbrain.answers.reach
    import secondbrain.answers.source_list
    import secondbrain.answers.verification
    import secondbrain.doctor
    import secondbrain.doctor.trials
    import secondbrain.language.periods
    import secondbrain.local_models.files
    import secondbrain.local_models.supply
    import secondbrain.models.status
    import secondbrain.reports.saved
    import secondbrain.reports.saved_files
    import secondbrain.sources.connections
    import secondbrain.sources.document
    import secondbrain.sources.oauth  # noqa: F401  (reached through `core`)
else:
    core = Late("secondbrain")


class Answers(Area):
    @staticmethod
    def most_file_bytes() -> int:
        return core.sources.document.MAX_FILE_BYTES

    def ask(
        self,
        question: str,
        *,
        strict: bool = False,
        quoted: bool = False,
        as_of: str | None = None,
        on_sentence: Callable[[str], None] | None = None,
        sources: Sequence[str] = (),
        files: Mapping[str, bytes] | None = None,
        entities: str = "",
        only_entities: Sequence[str] = (),
        one_by_one: bool = False,
        trusted: bool = False,
    ) -> core.answers.answer.Answer:
        """`strict` drops unsupported sentences, `quoted` uses no model, and `as_of` is a date or plain words.

        `on_sentence` gets each line of a model's answer once it is checked. If the model then fails,
        the result is a quoted answer, whose `model` is None.

        `sources` are as `--source` takes them, and `files` are contents by name. Only the user's own command line
        is `trusted`, which lets a question name local files and private addresses.
        """
        day = core.language.periods.read_period(as_of, self._workspace.today()).last if as_of else None
        uploads = [core.sources.document.Upload(name, content) for name, content in (files or {}).items()]
        reach = core.answers.reach.Reach(sources, uploads, entities, only_entities, trusted, one_by_one=one_by_one)
        return core.answers.pipeline.ask(
            self._workspace, question, strict=strict, quoted=quoted, as_of=day, on_sentence=on_sentence, reach=reach
        )

    def markdown(self, answer: core.answers.answer.Answer) -> str:
        """With links for citations, and fetched text escaped."""
        return core.answers.live.as_markdown(answer)

    def models(self, check: bool = False, fetch: bool = False) -> core.models.status.Status:
        """The model of each job, and the tokens used today. `check` tries each job on a made-up sample.

        `fetch` checks every byte of the local models, and waits for whatever has to be downloaded.
        """
        for model in core.local_models.files.MODELS.values() if fetch else ():
            core.local_models.supply.obtain(self._workspace.settings, model, self._workspace.progress, insist=True)
        return (core.doctor.trials.checked if check else core.models.status.status)(self._workspace)


class Checking(Area):
    def verify(
        self, text: str, notes: Sequence[str] = (), files: Sequence[Path] = ()
    ) -> core.answers.verification.Verification:
        """Check each sentence against the named notes and files, or with none against the whole vault.

        `files` may be anywhere on this machine, so a remote front end must not pass them on.
        """
        return core.answers.verification.verify(self._workspace, text, notes, files)

    def check(self, claim: str, sources: Sequence[str]) -> core.answers.verification.Checked:
        """Check one claim against the given texts."""
        return core.answers.verification.check_claim(self._workspace, claim, sources)


class Sources(Area):
    def installed(self) -> list[core.answers.source_list.Listed]:
        return core.answers.source_list.listed(self._workspace)

    def reports(self) -> list[core.reports.saved.Listed]:
        return core.reports.saved.listed(self._workspace)

    def save_report(
        self,
        name: str,
        prompt: str,
        when: str,
        to: Sequence[str] = (),
        sources: Sequence[str] = (),
        entities: str = "",
        trusted: bool = False,
    ) -> core.reports.saved.Listed:
        """`sources`, `entities` and `trusted` are as for `Answers.ask`."""
        report = core.reports.saved_files.SavedReport(prompt, when, [*to], [*sources], entities, trusted)
        return core.reports.saved.add(self._workspace, name, report)

    def run_report(self, name: str, dry_run: bool = False) -> core.reports.saved.Issued:
        return core.reports.saved.run(self._workspace, name, dry_run)

    def remove_report(self, name: str) -> None:
        core.reports.saved_files.remove(self._workspace.settings, name)


class Connections(Area):
    """A `service` is github, slack, zendesk or google. Nothing here gives a stored token back."""

    def listed(self) -> list[core.sources.connections.Connection]:
        return core.sources.connections.listed(self._workspace)

    def connect(self, service: str, token: str, address: str = "", user: str = "", client_id: str = "") -> str:
        """Try the token, store it, and give the account's name. The other arguments are Zendesk's."""
        return core.sources.connections.connect(self._workspace, service, token, address, user, client_id)

    def disconnect(self, service: str) -> None:
        core.sources.connections.disconnect(self._workspace, service)

    def begin_sign_in(
        self, service: str, redirect: str, client_id: str = "", client_secret: str = ""
    ) -> tuple[core.sources.oauth.SignIn, str]:
        """The attempt, and where to send the browser. The caller checks that it comes back with the `state`."""
        return core.sources.connections.begin_sign_in(self._workspace, service, redirect, client_id, client_secret)

    def finish_sign_in(self, attempt: core.sources.oauth.SignIn, code: str) -> None:
        core.sources.connections.finish_sign_in(self._workspace, attempt, code)
