"""Commands for rules, spaces and the vault itself."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

import typer

from lime_desktop.app.inbox import style_guides
from lime_desktop.app.vault import space_erasure, spaces
from lime_desktop.app.voice import rule_readings, voice
from lime_desktop.cli.commands import Commands, KindName, ProviderName, SpaceName, Yes, require_yes
from lime_desktop.cli.inbox import show_inbox
from lime_desktop.cli.terminal import Terminal, read_secret

commands = Commands()
rule_commands = Commands()
space_commands = Commands()


@rule_commands.command("add")
def add_rule(terminal: Terminal, text: str, kind: KindName = None, space: SpaceName = None) -> None:
    """Add a rule, for one kind of writing or for all."""
    rule = voice.add_rule(terminal.lime, terminal.space_id(space), text, kind)
    terminal.answer({"id": rule.id}, rule.id)


@rule_commands.command("list")
def list_rules(terminal: Terminal, space: SpaceName = None) -> None:
    """List the rules that reach a space: its own, then the personal ones."""
    lime, space_id = terminal.lime, terminal.space_id(space)
    rules, has_editor = (
        voice.overview(lime, space_id, "en").rules,
        rule_readings.has_editor(lime, space_id),
    )
    terminal.answer(
        [
            {"id": r.source.id, "text": r.text, "kind": r.source.kind, "disabled": not r.on}
            | {
                "checked_by": rule_readings.checked_by(r.reading, has_editor),
                "checked_whole": r.reading.is_whole,
            }
            | {"looks_for": [check.as_rule("en") for check in r.reading.checks]}
            for r in rules
        ],
        "\n".join(f"{r.source.id}  {'on ' if r.on else 'off'}  {r.text}" for r in rules),
    )


@rule_commands.command("compile")
def compile_rules(
    terminal: Terminal, provider: ProviderName = None, space: SpaceName = None
) -> None:
    """Have a capable model work out checks for the rules that it has not read."""
    call = rule_readings.prepare(terminal.lime, terminal.space_id(space), provider)
    with terminal.interruptible() as cancel:
        rule_readings.compile_rules(terminal.lime, call, cancel)
    list_rules(terminal, space)


@rule_commands.command("read")
def read_guide(
    terminal: Terminal, file: Path, provider: ProviderName = None, space: SpaceName = None
) -> None:
    """Propose the rules, terms, facts, audience and voice in a style guide."""
    lime = terminal.lime
    guide = style_guides.save(lime, terminal.space_id(space), file)
    call = style_guides.prepare(lime, guide, provider)
    with terminal.interruptible() as cancel:
        if call and (provider or not call.route.awaits_consent):
            style_guides.read_with_model(lime, call, cancel)
        else:
            style_guides.read_here(lime, guide, cancel)
    show_inbox(terminal, space)


@space_commands.command("add")
def add_space(
    terminal: Terminal,
    name: str,
    local_only: Annotated[
        bool, typer.Option("--local-only", help="Nothing in it may leave this computer.")
    ] = False,
    personal_samples: Annotated[
        bool, typer.Option("--personal-samples", help="Use your personal pieces as samples.")
    ] = False,
) -> None:
    """Add a space for a brand or a project."""
    space = spaces.add(terminal.lime, name, local_only, personal_samples)
    terminal.answer(asdict(space), space.id)


@space_commands.command("audience")
def set_audience(terminal: Terminal, text: str, space: SpaceName = None) -> None:
    """Say who a space's drafts are for. Empty text takes it back."""
    changed = replace(spaces.named(terminal.lime, space), audience=text)
    terminal.answer(asdict(spaces.save(terminal.lime, changed)), "")


@space_commands.command("list")
def list_spaces(terminal: Terminal) -> None:
    """List the spaces."""
    every = spaces.every(terminal.lime)
    terminal.answer([asdict(space) for space in every], "\n".join(space.name for space in every))


@space_commands.command()
def erase(terminal: Terminal, name: str, yes: Yes = False) -> None:
    """Erase a space and all that is in it. Personal is emptied, and stays."""
    space_id = terminal.space_id(name)
    require_yes(yes)
    erased = space_erasure.erase_space(terminal.lime, space_id)
    terminal.tell_of_backups()
    terminal.answer(asdict(erased), f"Erased {erased.items} items and {erased.drafts} drafts.")


@commands.command()
def recover(terminal: Terminal) -> None:
    """Open the vault with its recovery key, from standard input, and lock it anew."""
    terminal.recover(read_secret("Recovery key: "))
    terminal.answer({"recovered": True}, "The vault is open again.")
