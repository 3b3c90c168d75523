"""How a tool is declared, and what it is given when called."""

import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, TypeVar, get_type_hints

from anyio.to_thread import run_sync
from mcp.server.mcpserver import Context
from mcp_types import Tool as ListedTool
from mcp_types import ToolAnnotations
from pydantic import BaseModel, TypeAdapter, create_model

from quacks_mcp.server.arguments import flatten, input_schema
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.host import Backend, Host

T = TypeVar("T")


@dataclass
class Reply:
    """Both halves of a result. A host may show the model either one, so each must be enough."""

    text: str
    data: dict[str, Any]


@dataclass
class Call:
    """The first parameter of every tool."""

    tool: str
    arguments: dict[str, Any]
    backend: Backend
    caller: str | None  # whose games these are; None for an anonymous caller
    context: Context[Any, Any] | None

    @property
    def host(self) -> Host:
        if not isinstance(self.backend, Host):
            raise Refused(f"{self.tool} is not available at this table.")
        return self.backend

    async def think(self, work: Callable[..., T], *plain_data: object) -> T:
        """Run slow work out of other games' way, usually in another process.

        `work` is a module's own function, which takes and returns plain data. The worker imports that
        module, so keep it out of this package, where it would load the SDK.
        """
        if isinstance(self.backend, Host):
            return await self.backend.thinker.think(work, *plain_data)
        return await run_sync(work, *plain_data)


ToolFunction = Callable[..., Awaitable[Reply]]


@dataclass
class Tool:
    """Schemas are built on first use, to keep start-up short."""

    function: ToolFunction
    output: type
    annotations: ToolAnnotations
    meta: dict[str, Any] | None = None

    @property
    def name(self) -> str:
        return self.function.__name__

    @cached_property
    def arguments(self) -> type[BaseModel]:
        hints = get_type_hints(self.function, include_extras=True)
        fields: dict[str, Any] = {
            name: (hints[name], ... if parameter.default is parameter.empty else parameter.default)
            for name, parameter in list(inspect.signature(self.function).parameters.items())[1:]
        }
        return create_model(self.name, **fields)

    @cached_property
    def listing(self) -> ListedTool:
        return ListedTool(
            name=self.name,
            title=self.annotations.title,
            description=" ".join((self.function.__doc__ or "").split()),
            input_schema=input_schema(self.arguments),
            output_schema=_output_schema(self.output),
            annotations=self.annotations,
            _meta=self.meta,
        )


@cache
def _output_schema(output: type) -> dict[str, Any]:
    return flatten(TypeAdapter(output).json_schema())


def tool(
    title: str,
    output: type,
    *,
    read_only: bool = False,
    destructive: bool = False,
    meta: dict[str, Any] | None = None,
) -> Callable[[ToolFunction], Tool]:
    """Declare `async def name(call: Call, ...) -> Reply`. Its docstring is the description."""
    annotations = ToolAnnotations(
        title=title,
        read_only_hint=read_only,
        destructive_hint=destructive,
        idempotent_hint=read_only,
        open_world_hint=False,
    )
    return lambda function: Tool(function, output, annotations, meta)
