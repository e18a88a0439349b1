"""Commands for local models. Only `check` needs the vault."""

import sys
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from lime_desktop.app.models import local_models
from lime_desktop.cli.commands import Commands
from lime_desktop.cli.terminal import Terminal
from lime_desktop.inference import cpu_check
from lime_desktop.inference.catalogue import ModelRole
from lime_desktop.inference.installing import InstallStep
from lime_desktop.inference.model_folder import LocalModel

commands = Commands()


@commands.command()
def install(
    terminal: Terminal,
    name: Annotated[str | None, typer.Argument(help="default, compact or embedder.")] = None,
) -> None:
    """Download a model; with no name, the default writer and the embedder."""
    with terminal.interruptible() as cancel:
        done = local_models.install(terminal.places, name, partial(_show, terminal), cancel)
    if done.default_failed:
        terminal.tell(
            f"The default writer could not be installed. {done.default_failed}\n"
            "The compact one takes its place. It writes only English, and follows rules loosely."
        )
    reason = str(done.default_failed) if done.default_failed else None
    terminal.answer(
        {"installed": [asdict(card) for card in done.cards], "default_failed": reason},
        "\n".join(map(_summary, done.cards)),
    )


@commands.command("list")
def list_(terminal: Terminal) -> None:
    """List the models that are installed or on offer."""
    if shortfall := cpu_check.shortfall():
        terminal.tell(str(shortfall))
    listed = local_models.listing(terminal.places, terminal.vault_access.preferences.current)
    terminal.answer(
        [
            {"name": m.name, "role": m.role, "title": m.title, "installed": m.whole}
            | {"in_use": m.in_use, "download_size": m.download_size}
            | {"languages": m.card.languages if m.card else None}
            for m in listed
        ],
        "\n".join(f"{m.name:<10} {m.title:<22} {_state(m)}" for m in listed),
    )


@commands.command()
def add(
    terminal: Terminal,
    file: Path,
    embedder: Annotated[bool, typer.Option("--embedder", help="Search with it instead.")] = False,
) -> None:
    """Draft with your own GGUF file. It stays where it is."""
    preferences, show = terminal.vault_access.preferences, partial(_show, terminal)
    role: ModelRole = "embedder" if embedder else "writer"
    with terminal.interruptible() as cancel:
        card = local_models.add(terminal.places, preferences, file, show, cancel, role)
    terminal.answer(asdict(card), _summary(card))


@commands.command()
def use(terminal: Terminal, name: str) -> None:
    """Choose which installed model drafts, or searches by meaning."""
    card = local_models.use(terminal.places, terminal.vault_access.preferences, name)
    terminal.answer(asdict(card), _summary(card))


@commands.command()
def check(
    terminal: Terminal,
    again: Annotated[bool, typer.Option("--again", help="Discard the earlier results.")] = False,
) -> None:
    """Find out which small tasks the local writer does better than code."""
    from lime_desktop.app.jobs import small_task_check  # pydantic is slow to import.

    with terminal.interruptible() as cancel:
        scores = small_task_check.take(
            terminal.lime, cancel, lambda now: terminal.status(f"{now.task}, {now.language}"), again
        )
    terminal.answer(
        [asdict(score) | {"passed": score.passed} for score in scores],
        "\n".join(
            f"{score.task:<15} {score.language}  code {score.by_code:>2} of {score.questions}, "
            + (f"with the model {score.by_code + score.lead}" if score.passed else "not beaten")
            for score in scores
        ),
    )


def _show(terminal: Terminal, step: InstallStep) -> None:
    amount = ""
    if step.total:
        grain = 1 if sys.stderr.isatty() else 10
        percent = 100 * step.done // step.total // grain * grain
        amount = f", {percent}% of {step.total / 1e6:.0f} MB"
    terminal.status(f"{step.title}: {step.stage}{amount}")


def _summary(card: LocalModel) -> str:
    return f"{card.name}: {card.title} is ready ({', '.join(card.languages)})."


def _state(model: local_models.Listed) -> str:
    if model.card is None:
        return f"not installed, {model.download_size / 1e6:.0f} MB to download"
    if not model.whole:
        return "damaged"
    return "in use" if model.in_use else "installed"
