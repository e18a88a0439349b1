"""Commands for insights, themes and identity."""

from lime_desktop.app.inbox import contradiction_cards, theme_reading
from lime_desktop.app.jobs import distilling
from lime_desktop.app.voice import identity, insights, themes
from lime_desktop.cli.commands import Commands, Id, ProviderName, SpaceName, Yes, require_yes
from lime_desktop.cli.inbox import preview, show_inbox
from lime_desktop.cli.terminal import Terminal
from lime_desktop.core.errors import LimeError
from lime_desktop.text.passages import one_line

commands = Commands()
identity_commands = Commands()


@commands.command("list")
def list_(terminal: Terminal, space: SpaceName = None) -> None:
    """List every insight, and where it stands."""
    distilling.distil(terminal.lime, most=distilling.IN_PASSING)
    found = insights.every(terminal.lime, terminal.space_id(space))
    lines = (f"{one.id}  {one.state:<9}  {one.label:<9}  {one_line(one.text)}" for one in found)
    terminal.answer([one.as_json() for one in found], "\n".join(lines))


@commands.command()
def restore(terminal: Terminal, insight_id: Id) -> None:
    """Say that a demoted insight is still your view."""
    if insights.find(terminal.lime, insight_id) is None:
        raise LimeError("no_such_insight", id=insight_id)
    contradiction_cards.restore(terminal.lime, insight_id)
    terminal.answer({"id": insight_id}, "")


@commands.command("themes")
def show_themes(terminal: Terminal, space: SpaceName = None) -> None:
    """Show the themes of your confirmed insights, and things to write about."""
    overview = themes.overview(terminal.lime, terminal.space_id(space))
    lines = [f"{len(theme.insights):>4}  {one_line(theme.name)}" for theme in overview.themes]
    lines += [
        f"{one.kind}: " + " / ".join(one_line(said.words) for said in one.quotations)
        for one in overview.ideas
    ]
    terminal.answer(
        {
            "themes": [
                {"name": theme.name, "insights": [one.id for one in theme.insights]}
                for theme in overview.themes
            ],
            "links": [{"themes": ends, "strength": strength} for *ends, strength in overview.links],
            "openings": [
                {
                    "kind": one.kind,
                    "themes": one.themes,
                    "evidence": [said.as_json() for said in one.quotations],
                }
                for one in overview.ideas
            ],
        },
        "\n".join(lines) or "Themes come from the insights that you confirm in the Inbox.",
    )


@commands.command()
def infer(
    terminal: Terminal, provider: ProviderName = None, yes: Yes = False, space: SpaceName = None
) -> None:
    """Have a capable model name your themes, and propose insights that run across them."""
    call = theme_reading.prepare(terminal.lime, terminal.space_id(space), provider=provider)
    if not yes:
        terminal.tell(preview(terminal, call, f"{len(call.given.numbered)} insights"))
    require_yes(yes)
    with terminal.interruptible() as cancel:
        theme_reading.read(terminal.lime, call, cancel)
    show_inbox(terminal, space)


@identity_commands.command("add")
def add_identity(terminal: Terminal, text: str, space: SpaceName = None) -> None:
    """Lock a statement of who you are. `lime forget` removes one."""
    source = identity.add(terminal.lime, terminal.space_id(space), text)
    terminal.answer({"id": source.id}, source.id)


@identity_commands.command("set")
def set_identity(terminal: Terminal, source_id: Id, text: str) -> None:
    """Reword a statement."""
    identity.reword(terminal.lime, source_id, text)
    terminal.answer({"id": source_id}, "")


@identity_commands.command("list")
def list_identity(terminal: Terminal, space: SpaceName = None) -> None:
    """List them, oldest first."""
    stated = identity.every(terminal.lime, terminal.space_id(space))
    terminal.answer(
        [
            {"id": one.source.id, "text": one.text, "disabled": one.source.disabled}
            for one in stated
        ],
        "\n".join(f"{one.source.id}  {one.text}" for one in stated),
    )
