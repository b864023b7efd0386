"""A model as features use it: redaction, limits, the count of tokens and typed replies, over any provider."""

import json
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from secondbrain.config import models as config
from secondbrain.encoding import clean
from secondbrain.errors import ConfigError
from secondbrain.language.sentences import shorten
from secondbrain.models import usage
from secondbrain.models.provider import REASONING_TOKENS, End, Image, ModelError, Provider, Request, TooLongError
from secondbrain.models.reasoning import Habit, Sifter
from secondbrain.models.tokens import estimate_tokens
from secondbrain.workspace import Workspace

if TYPE_CHECKING:
    from pydantic import BaseModel

Shape = TypeVar("Shape", bound="BaseModel")

MIN_CONTEXT = 1024
MAX_REPLY_TOKENS = 8192
MAX_REPLY_CHARACTERS = 500_000
GREETING = "Reply with the one word: ready"


class Model:
    def __init__(self, workspace: Workspace, kind: str, provider: Provider, job: str, notice: str = "") -> None:
        """`notice` is shown before the first prompt is sent."""
        self._workspace, self._provider, self._job, self._notice = workspace, provider, job, notice
        self._announced: set[str] = {""}
        settings = workspace.settings
        self.name = f"{kind}:{provider.name}"
        self.hosted = provider.hosted
        self._habit = Habit(workspace, self.name)
        material = settings[config.MODEL_MATERIAL] // 4
        self.context = settings[config.MODEL_CONTEXT] or max(provider.context, material * 3 // 2)
        self._timeout = settings[config.MODEL_TIMEOUT]
        if self.context < MIN_CONTEXT:
            raise ConfigError(f"model_context must be at least {MIN_CONTEXT} tokens, not {self.context}.")
        if material < 0 or settings[config.DAILY_TOKENS] < 0:
            raise ConfigError("model_material and daily_tokens cannot be negative.")
        if not 0 < self._timeout <= 86_400:
            raise ConfigError(f"model_timeout must be above 0 and at most 86400 seconds, not {self._timeout:g}.")
        self._reply_tokens = min(self.context // 4, MAX_REPLY_TOKENS)
        self._room = self.context - self._reply_tokens
        # Tokens, by `estimate_tokens`, for instructions and prompt together. The rest is for a schema and a repair.
        self.budget = min(self._room * 7 // 8, material or self._room)

    def may_see(self, path: str) -> bool:
        """Whether text from this path in the vault may be put in a prompt."""
        return not self.hosted or self._workspace.gate.admits(path)

    def fits(self, *texts: str) -> bool:
        return sum(map(estimate_tokens, texts)) <= self.budget

    def complete(
        self,
        prompt: str,
        *,
        system: str = "",
        images: Sequence[Image] = (),
        on_text: Callable[[str], None] | None = None,
        max_tokens: int | None = None,
        vouches: Callable[[str], bool] | None = None,
    ) -> str:
        """The reply. `on_text` gets its pieces as they arrive. One that reaches its limit is kept, with a notice.

        `vouches` says whether a first sentence is an answer, and so no reasoning.
        """
        text, end = self._send(system, prompt, images, None, on_text, max_tokens, vouches=vouches)
        if not text:
            raise ModelError(f"{self.name} gave an empty reply.")
        if end.cut:
            self._announce(f"A reply of {self.name} reached its length limit and was cut short.")
        return text

    def typed(self, prompt: str, shape: type[Shape], *, system: str = "", images: Sequence[Image] = ()) -> Shape:
        """The reply as a `shape`. An invalid one is sent back once, with what is wrong with it."""
        from secondbrain.models.json_replies import InvalidReplyError, parse

        schema = shape.model_json_schema()
        # Servers enforce a schema without showing it to the model, and commands cannot enforce one.
        written = json.dumps(schema, ensure_ascii=False, separators=(",", ":"))
        system = f"{system}\n\nReply with one JSON object and nothing else. Its JSON Schema: {written}".strip()
        text, _ = self._send(system, prompt, images, schema)
        try:
            return parse(text, shape)
        except InvalidReplyError as error:
            repair = f"\n\nYour last reply was refused: {error}. Reply again, with valid JSON only."
        shown = f"\n\nYour last reply:\n{text}"
        if estimate_tokens(system + prompt + shown + repair) <= self._room:
            repair = shown + repair
        text, end = self._send(system, prompt + repair, images, schema, is_repair=True)
        try:
            return parse(text, shape)
        except InvalidReplyError as error:
            cause = "it reached its length limit" if end.cut else error
            raise self._error(f"{self.name} twice gave a reply that is not the JSON asked for: {cause}.") from None

    def _send(
        self,
        system: str,
        prompt: str,
        images: Sequence[Image],
        schema: dict[str, Any] | None,
        on_text: Callable[[str], None] | None = None,
        max_tokens: int | None = None,
        is_repair: bool = False,
        vouches: Callable[[str], bool] | None = None,
    ) -> tuple[str, End]:
        size = estimate_tokens(system) + estimate_tokens(prompt)
        self._admit(size)
        self._announce(self._notice)
        limit = min(max_tokens or self._reply_tokens, self._reply_tokens)
        spare = max(min(self.context - size - limit, REASONING_TOKENS), 0)
        system, prompt = self.redact(system), self.redact(prompt)
        request = Request(system, prompt, images, schema, self.context, limit, self._timeout, spare, is_repair)
        sifter = Sifter(system + prompt, self._habit.is_plain, None if self._habit.is_known else vouches)
        end, shown = self._receive(request, size, sifter, on_text)
        if end.cut and sifter.pieces and not sifter.is_sure and prompt != GREETING:
            self._send("", GREETING, (), None)  # a short reply shows whether this long one can have been reasoning
        if end.cut and not (sifter.pieces and (sifter.is_sure or self._habit.is_plain)):
            raise ModelError(
                f"{self.name} used up the room for its reply on reasoning. Raise model_context, or use another model."
            )
        if sifter.pieces and not schema:  # a schema keeps a model from reasoning as it otherwise would
            self._habit.note(unopened=False)
        if on_text:
            for piece in sifter.pieces[shown:limit]:
                on_text(piece)
        return "".join(sifter.pieces[:limit]).strip(), replace(end, cut=end.cut or len(sifter.pieces) > limit)

    def _receive(
        self, request: Request, size: int, sifter: Sifter, on_text: Callable[[str], None] | None
    ) -> tuple[End, int]:
        """Feeds `sifter`. Gives the reply's end, and how many of its pieces `on_text` has had."""
        shown, end = 0, None
        try:
            with closing(self._provider.generate(request)) as reply:
                for piece in reply:
                    if isinstance(piece, End):
                        end = piece
                        continue
                    was_unopened = sifter.unopened
                    sifter.feed(clean(piece))
                    if len(sifter.text) > MAX_REPLY_CHARACTERS:
                        raise ModelError(f"{self.name} wrote more than {MAX_REPLY_CHARACTERS:,} characters.")
                    if sifter.unopened and not was_unopened:
                        self._habit.note(unopened=True)
                        if shown:
                            raise ModelError(f"What {self.name} wrote was its reasoning, and no reply. Ask again.")
                    if not sifter.is_sure:
                        continue
                    # A piece is at least a token. The room that was meant for reasoning is not for a longer reply,
                    # but prose is read on unseen, since a closing tag may yet show that it was reasoning.
                    if len(sifter.pieces) > request.max_tokens and (request.schema or sifter.is_closed):
                        end = End(cut=True)
                        break
                    while on_text and shown < min(len(sifter.pieces), request.max_tokens):
                        on_text(sifter.pieces[shown])
                        shown += 1
        except ModelError as error:
            raise self._error(str(error), type(error)) from None
        finally:
            if sifter.text or end:  # a reply that broke off is paid for too
                counts = end or End()
                spent = counts.prompt_tokens or size, counts.reply_tokens or estimate_tokens(sifter.text)
                usage.record(self._workspace, self.name, self._job, *spent)
        if end is None:
            raise ModelError(f"The reply of {self.name} broke off before its end.")
        return end, shown

    def _admit(self, size: int) -> None:
        if size > self._room:
            raise TooLongError(
                f"The prompt has about {size:,} tokens, and {self.name} has room for {self._room:,}."
                " Raise the model_context setting."
            )
        cap = self._workspace.settings[config.DAILY_TOKENS]
        if cap and (used := usage.tokens_today(self._workspace)) + size > cap:
            raise ModelError(
                f"This would pass the daily cap of {cap:,} tokens ({used:,} used, about {size:,} needed)."
                " Raise the daily_tokens setting, or wait until tomorrow."
            )

    def redact(self, text: str) -> str:
        """Every prompt passes through this. Call it yourself on text that you are about to cut into parts."""
        redacted = self._workspace.gate.prompt(clean(text))
        self._announce(redacted.notice)
        return redacted.text

    def _announce(self, notice: str) -> None:
        if notice not in self._announced:
            self._announced.add(notice)
            self._workspace.notify(notice)

    def _error(self, message: str, kind: type[ModelError] = ModelError) -> ModelError:
        """A server's own words may repeat the key, or run on for pages."""
        line = shorten(self._workspace.gate.text(message), 400)
        line = f"T{line[1:]}" if line.startswith("the ") else line
        return kind(line if line.endswith((".", "!", "?", "…")) else f"{line}.")
