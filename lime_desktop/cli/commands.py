"""How a command is declared, and the options that many commands share."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import Annotated, Any

import typer

from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Kind

ProviderName = Annotated[str | None, typer.Option("--provider", help="Only this one may answer.")]
SpaceName = Annotated[str | None, typer.Option("--space", help="Default: Personal.")]
OnlySpace = Annotated[str | None, typer.Option("--space", help="Default: every space.")]
KindName = Annotated[Kind | None, typer.Option("--kind", help="The kind of writing.")]
Yes = Annotated[bool, typer.Option("--yes", help="This cannot be undone.")]
Id = Annotated[str, typer.Argument(metavar="ID")]
_Json = Annotated[bool, typer.Option("--json", help="Print one JSON value.")]

_CONTEXT = Parameter("context", Parameter.POSITIONAL_ONLY, annotation=typer.Context)
_JSON = Parameter("_json", Parameter.KEYWORD_ONLY, default=False, annotation=_Json)


class Commands(typer.Typer):
    """A group of commands. Each gets `--json`, and takes the `Terminal` as its first parameter."""

    def command(self, name: str | None = None, **settings: Any) -> Callable[[Any], Any]:
        register = super().command(name, **settings)

        def declare(function: Callable[..., None]) -> Callable[..., None]:
            @wraps(function)
            def run(context: typer.Context, _json: bool, **arguments: object) -> None:
                # The terminal learns of --json before parsing, so that a usage error is JSON too.
                function(context.obj, **arguments)

            _, *own = signature(function).parameters.values()
            vars(run)["__signature__"] = Signature([_CONTEXT, *own, _JSON])  # What Typer reads.
            register(run)
            return function

        return declare


def require_yes(yes: bool) -> None:
    if not yes:
        raise LimeError("needs_yes")
