"""A language model from any provider, with the real tools, a prompt and one conversation a game."""

from __future__ import annotations

import contextlib
import random
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Final, cast

import anyio
from anyio.from_thread import start_blocking_portal
from pydantic_ai import exceptions
from pydantic_ai.direct import model_request
from pydantic_ai.messages import (
    ModelMessage,
    ModelMessagesTypeAdapter,
    ModelRequest,
    ModelResponse,
    ToolCallPart,
    ToolReturnPart,
    UserPromptPart,
)
from pydantic_ai.models import Model, ModelRequestParameters, infer_model
from pydantic_ai.settings import ModelSettings
from pydantic_ai.tools import ToolDefinition

from quacks_engine import Bot
from quacks_mcp.arena.entrants.loading import describe, load_module, tidy
from quacks_mcp.arena.entrants.redaction import redact
from quacks_mcp.arena.entrants.relay import Relay
from quacks_mcp.arena.entrants.seat_server import SeatServer
from quacks_mcp.arena.entrants.seating import Place
from quacks_mcp.arena.entrants.transcripts import write_transcript
from quacks_mcp.arena.errors import Foul, TournamentError, guess
from quacks_mcp.arena.plan import Contestant
from quacks_mcp.server.app import text_of
from quacks_mcp.server.prompts import prompt_text

PATIENCE_SECONDS: Final = 3600.0  # of pauses over one request; then the tournament stops, to be carried on
_EXAM: Final = "This is one position from a game, shown in full below. Make your move with one tool call."
_LONGEST_PAUSE: Final = 60.0
_HOPELESS: Final = (exceptions.ModelRequestRejectedError, exceptions.ModelQuotaExceededError)


class LanguageModel:
    def __init__(self, contestant: Contestant, aids: str) -> None:
        self._contestant = contestant
        self._aids = aids
        self._model: Model | None = None
        self._folder = Path()
        self._lasting = contextlib.ExitStack()
        # One event loop for all games, because a model's HTTP client belongs to the first that it meets.
        self._portal = self._lasting.enter_context(start_blocking_portal())

    def check(self) -> None:
        self._load()
        known = ModelSettings.__annotations__
        for key in self._contestant.model_settings:
            # A provider's own settings, such as openai_reasoning_effort, start with its name.
            if key not in known and ("_" not in key or guess(key, known, 0.85)):
                raise Foul("error", f"model_settings.{key} is not a setting.{guess(key, known)}")

    @contextlib.contextmanager
    def sit(self, place: Place) -> Iterator[Bot]:
        try:
            model = self._load()
        except Foul as foul:
            raise TournamentError(f"{self._contestant.agent} cannot start: {foul.message}") from None
        relay = Relay(place, None)  # a slow provider cannot be told from a slow model, so there is no clock
        talk = Conversation(
            self._contestant, model, place, relay, SeatServer(place, relay, self._aids), self._folder
        )
        playing = self._portal.start_task_soon(talk.play)
        try:
            yield relay
        finally:
            relay.finish()
            if place.game.over or place.exam:
                playing.result()
            else:
                playing.cancel()
            place.transcript = write_transcript(
                self._contestant,
                model=model.model_id,
                model_settings=self._contestant.model_settings,
                pauses=talk.pauses,
                **({"traceback": talk.traceback} if talk.traceback else {}),
                messages=ModelMessagesTypeAdapter.dump_python(
                    talk.messages[:], mode="json", exclude_none=True
                ),
            )

    def close(self) -> None:
        self._lasting.close()

    def _load(self) -> Model:
        if self._model is None:
            source, *name = self._contestant.target
            folder = self._folder = self._lasting.enter_context(self._contestant.bundle.folder())
            try:
                found = getattr(load_module(str(folder), source), *name) if name else infer_model(source)
            except Foul:
                raise
            except (Exception, SystemExit) as error:
                message, traceback = (tidy(text, folder) for text in describe(error))
                raise Foul(
                    "error", message if name else redact(str(error)), traceback if name else ""
                ) from None
            if not isinstance(found, Model):
                raise Foul("error", f"{name[0]} is not a pydantic-ai Model")
            self._model = self._portal.call(found.__aenter__)
            self._lasting.callback(self._portal.call, found.__aexit__, None, None, None)
        return self._model


class Conversation:
    def __init__(
        self,
        contestant: Contestant,
        model: Model,
        place: Place,
        relay: Relay,
        server: SeatServer,
        folder: Path,
    ) -> None:
        self.messages: list[ModelMessage] = []
        self.pauses = 0
        self.traceback = ""
        self._folder = folder
        self._contestant = contestant
        self._model = model
        self._relay = relay
        self._server = server
        self._exam = place.exam
        self._usage = place.usage
        self._usage.update(input_tokens=0, output_tokens=0, cached_tokens=0)

    async def play(self) -> None:
        try:
            await self._converse()
        except Exception as error:
            self.traceback = tidy(describe(error)[1], self._folder)
            if isinstance(error, exceptions.ModelContextWindowExceededError):
                why = "the game outgrew the model's context window"
                self._relay.give_up(Foul("error", why, self.traceback, final=True))
                return
            why = redact(f"{self._contestant.agent} cannot play: {type(error).__name__}: {error}")[:1000]
            # A provider's refusal says it all. For a bug, it matters where.
            where = "" if isinstance(error, exceptions.ModelAPIError) else f"\n{self.traceback}"
            if getattr(error, "status_code", 0) == 404 and self._contestant.target[0].startswith("openai:"):
                where = "\nFor a server that has only chat completions, write llm:openai-chat:MODEL."
            self._relay.give_up(
                TournamentError(f"{why}{where}\nThe finished games are saved: the same command carries on.")
            )

    async def _converse(self) -> None:
        server = self._server
        opening, wanted = await server.opening() if self._exam else ("", None)
        tools = [
            ToolDefinition(
                name=tool.name, description=tool.description, parameters_json_schema=tool.input_schema
            )
            for tool in await server.list_tools()
            if wanted is None or tool.name in wanted
        ]
        parameters = ModelRequestParameters(function_tools=tools)
        # A folder from before prompts were saved goes on with the one that its games had.
        prompt = self._contestant.prompt or prompt_text("play", opponents="steady", books="1")
        seat = f"This is a tournament game, and nobody is watching. Your seat key is {server.key}."
        if self._exam:
            seat = f"{_EXAM} Your seat key is {server.key}.\n\n{opening}"
        self.messages.append(ModelRequest([UserPromptPart(f"{prompt}\n{seat}")]))
        while not self._relay.ended:
            response = await self._request(parameters)
            if response is not None:
                self._usage["input_tokens"] += response.usage.input_tokens
                self._usage["output_tokens"] += response.usage.output_tokens
                self._usage["cached_tokens"] += response.usage.cache_read_tokens
                self.messages += [response] if response.parts else []
            if response is not None and response.tool_calls:
                self.messages.append(ModelRequest([await self._call(call) for call in response.tool_calls]))
            else:
                self.messages.append(ModelRequest([UserPromptPart(await server.silence())]))

    async def _call(self, call: ToolCallPart) -> ToolReturnPart:
        result = await self._server.call_tool(call.tool_name, call.args_as_dict())
        return ToolReturnPart(
            call.tool_name,
            text_of(result),
            call.tool_call_id,
            outcome="failed" if result.is_error else "success",
        )

    async def _request(self, parameters: ModelRequestParameters) -> ModelResponse | None:
        """Pauses for as long as the trouble is the provider's. None if the model's answer was of no use."""
        # Each request repeats the conversation. Anthropic, among others, caches that only if asked.
        cache = (self._model.settings or {}).get("cache", not self._exam)
        settings = cast(ModelSettings, {"cache": cache, **self._contestant.model_settings})
        backoff, waited = 1.0, 0.0
        while True:
            started = anyio.current_time()
            try:
                with anyio.fail_after(self._contestant.seconds):
                    return await model_request(
                        self._model,
                        self.messages,
                        model_settings=settings,
                        model_request_parameters=parameters,
                    )
            except (exceptions.ModelAPIError, TimeoutError) as error:
                status = getattr(error, "status_code", 500)
                if isinstance(error, _HOPELESS) or (400 <= status < 500 and status not in (408, 409, 429)):
                    raise
                pause = getattr(error, "retry_after", None) or backoff * random.uniform(1, 1.25)
                waited += anyio.current_time() - started + pause
                if waited > PATIENCE_SECONDS:
                    raise
                trouble = f"HTTP {status}" if hasattr(error, "status_code") else redact(str(error))[:100]
            except exceptions.UnexpectedModelBehavior:
                return None
            self.pauses += 1
            name = self._contestant.name
            print(f"{name}: {trouble or 'no answer in time'}; trying again in {pause:.0f} s", file=sys.stderr)
            await anyio.sleep(pause)
            backoff = min(2 * backoff, _LONGEST_PAUSE)
