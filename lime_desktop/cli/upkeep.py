"""Commands that look after the vault and its lattice."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from lime_desktop.app.jobs import consolidating, indexing, rebuilding
from lime_desktop.app.vault import backups, developer_panel, health, opening, repairing
from lime_desktop.app.vault.health import Status
from lime_desktop.app.vault.repairing import VaultRepair
from lime_desktop.cli.commands import Commands, SpaceName, require_yes
from lime_desktop.cli.terminal import Terminal
from lime_desktop.core.clock import system_clock
from lime_desktop.core.errors import Cancelled, LimeError
from lime_desktop.inference import cpu_check
from lime_desktop.memory.search.tuning import remedies

commands = Commands()
lattice_commands = Commands()


@commands.command()
def index(terminal: Terminal, space: SpaceName = None) -> None:
    """Make everything saved, in every space, searchable by meaning."""
    terminal.space_id(space)
    done = _index(terminal)
    if waiting := indexing.waiting(terminal.lime):
        terminal.tell(str(cpu_check.shortfall_or("no_embedder")))
    terminal.answer({"indexed": done, "waiting": waiting}, f"Indexed {done} passages.")


@commands.command()
def consolidate(terminal: Terminal, space: SpaceName = None) -> None:
    """Do the upkeep that the window does when it is idle, in every space."""
    terminal.space_id(space)
    _index(terminal)
    with terminal.interruptible() as cancel:
        done = consolidating.consolidate(
            terminal.lime, lambda now: terminal.status(f"{now.done // 100 * 100} passages"), cancel
        )
    if cancel.is_set():
        raise Cancelled
    terminal.answer(
        asdict(done) | {"at": done.at.isoformat()},
        f"Looked at {done.cells} passages, linked {done.associated} pairs, and proposed "
        f"{done.proposed} insights.",
    )


@commands.command()
def rebuild(
    terminal: Terminal,
    yes: Annotated[bool, typer.Option("--yes", help="Without it, only say what would go.")] = False,
    everything: Annotated[
        bool, typer.Option("--everything", help="Vectors, associations and readings too.")
    ] = False,
    space: SpaceName = None,
) -> None:
    """Derive the lattice of every space afresh from what you saved and decided."""
    terminal.space_id(space)
    plan = rebuilding.plan(terminal.lime, everything)
    terminal.tell(f"A rebuild discards and derives again: {_listed(plan.discards)}.")
    terminal.tell(f"It keeps: {_listed(plan.keeps)}.")
    require_yes(yes)
    with terminal.interruptible() as cancel:
        rebuilding.rebuild(
            terminal.lime,
            everything,
            lambda done: terminal.status(f"{done // 500 * 500} items"),
            cancel,
        )
    if everything:
        _index(terminal)
    terminal.answer(asdict(plan), "Rebuilt.")


@commands.command()
def stats(terminal: Terminal, space: SpaceName = None) -> None:
    """Count what is in a space and in the vault."""
    counts = asdict(health.stats(terminal.lime, terminal.space_id(space)))
    terminal.answer(counts, "\n".join(f"{name}: {count}" for name, count in counts.items()))


@commands.command()
def doctor(
    terminal: Terminal,
    repair: Annotated[
        bool, typer.Option("--repair", help="Then keep a copy, and repair any damage.")
    ] = False,
    space: SpaceName = None,
) -> None:
    """Check the vault, and say what is really running. Exits 0 only if the vault is sound."""
    backup, done = _repair(terminal) if repair else (None, None)
    checkup = health.check(terminal.lime, *([terminal.space_id(space)] if space else []))
    lines = _repair_lines(done) if done else []
    lines += checkup.faults or ["The vault is sound."]
    lines += [f"The vault as it was is in {backup}"] if backup else []
    lines += [] if checkup.sound else ["`lime doctor --repair` keeps a copy, then repairs it."]
    lines += [f"The model {name} is damaged; install it again." for name in checkup.damaged_models]
    if checkup.overlap is not None:
        lines.append(
            f"The approximate index finds {checkup.overlap:.0%} of what an exact one does."
        )
    status = checkup.status
    running = status and vars(status) | {
        "fallbacks": [{"code": told.code, "message": str(told)} for told in status.fallbacks]
    }
    terminal.answer(
        vars(checkup) | {"status": running, "backup": backup, "repair": done and asdict(done)},
        "\n".join(lines + _status_lines(status)),
    )
    raise typer.Exit(not checkup.sound)


@lattice_commands.command()
def census(terminal: Terminal, space: SpaceName = None) -> None:
    """Count a space's cells by kind, lens and tier, and its statements and edges."""
    counts = asdict(developer_panel.census(terminal.lime, terminal.space_id(space)))
    terminal.answer(counts, "\n".join(f"{name}: {_listed(of)}" for name, of in counts.items()))


@lattice_commands.command()
def export(terminal: Terminal, file: Path, space: SpaceName = None) -> None:
    """Write a space's cells, statements and edges as JSON Lines, not encrypted."""
    count = developer_panel.export(terminal.lime, terminal.space_id(space), file)
    terminal.answer({"cells": count}, f"Wrote {count} cells.")


@lattice_commands.command()
def tune(
    terminal: Terminal,
    symptom: Annotated[str | None, typer.Argument(help="With none, list them.")] = None,
    reset: Annotated[bool, typer.Option("--reset", help="Put every setting back.")] = False,
) -> None:
    """Change the setting of recall that eases a symptom."""
    lime = terminal.lime
    now = (
        developer_panel.tune(lime, symptom) if symptom or reset else developer_panel.settings(lime)
    )
    lines = (
        f"{r.name:<12} {r.symptom['en']}: "
        f"{r.setting} {getattr(now, r.setting)} to {r.applied_to(now)}"
        for r in remedies()
    )
    terminal.answer(asdict(now), "\n".join(lines))


def _index(terminal: Terminal) -> int:
    with terminal.interruptible() as cancel:
        done = indexing.index(
            terminal.lime, lambda now: terminal.status(f"{now.left} to go"), cancel
        )
    if cancel.is_set():
        raise Cancelled
    return done


def _repair(terminal: Terminal) -> tuple[Path | None, VaultRepair | None]:
    """A sound vault is only backed up."""
    try:
        if not health.faults(terminal.lime):
            return backups.back_up(terminal.lime).path, None
    except LimeError as error:
        if error.code not in opening.DAMAGE:
            raise
    terminal.close()
    key = terminal.with_passphrase(terminal.vault_access.key)
    done = repairing.repair(terminal.vault_access.folder, key, system_clock())
    return done.set_aside, done


def _repair_lines(done: VaultRepair) -> list[str]:
    if not done.incomplete:
        return ["Repaired. Nothing was lost."]
    since = f"after {done.backup_at:%Y-%m-%d %H:%M}" if done.backup_at else "(there was no backup)"
    return [
        "Repaired. All that could be read is kept. Lime asks again before it sends anything.",
        *(f"As the backup had it: {title}" for title in done.from_backup),
        *(f"Lost: {title}" for title in done.lost),
        *([f"Now in a space named Recovered: {done.strays}"] if done.strays else []),
        f"Missing: whatever went into the damaged part of {', '.join(done.incomplete)} {since}.",
    ]


def _listed(counts: dict[str, int]) -> str:
    return ", ".join(f"{name.replace('_', ' ')} {count:,}" for name, count in counts.items())


def _status_lines(status: Status | None) -> list[str]:
    if status is None:
        return []
    return [
        f"Drafts: {status.drafter or 'no model'} ({status.provider})",
        f"Search: {status.index}" + (f", by {status.embedder}" if status.embedder else ""),
        "Claims: plain forms" + (f", and {status.reader}" if status.reader else ""),
        *map(str, status.fallbacks),
    ]
