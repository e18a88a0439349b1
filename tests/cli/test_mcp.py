"""The SDK's own client against a real `lime mcp`, started as its snippet says."""

import json
import shlex
from contextlib import closing, contextmanager
from importlib.metadata import version

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters, stdio_client
from mcp.types import Implementation

from lime_desktop.app.models import spending
from lime_desktop.app.tools import access
from lime_desktop.app.vault import opening
from lime_desktop.app.vault.opening import VaultAccess
from lime_desktop.app.vault.places import Places
from lime_desktop.cli.main import run_command
from lime_desktop.core.vocabulary import Mode
from lime_desktop.memory.store.tool_grants import Party
from support.inbox import waiting_offers
from support.provider import ANSWER
from support.writer import add_provider, save, save_pieces

STARTER = "My sourdough starter is called 小面团, and it lives on the boiler."
PASSPHRASE = {"LIME_PASSPHRASE": "correct horse"}


@pytest.fixture
def command(environment, capsys):
    def run(*words, status=0):
        assert run_command([*words, "--json"], environment) == status
        return json.loads(capsys.readouterr().out)

    return run


@contextmanager
def connected(server, log, mode="auto"):
    named = Implementation(name="Editor", version="1")
    with log.open("w") as errors, start_blocking_portal() as portal:
        transport = stdio_client(StdioServerParameters(**server), errors)
        with portal.wrap_async_context_manager(
            Client(transport, client_info=named, mode=mode)
        ) as client:

            def call(tool, **arguments):
                result = portal.call(client.call_tool, tool, arguments)
                return result.content[0].text if result.is_error else result.structured_content

            call.tools = portal.call(client.list_tools).tools
            call.server = client.server_info
            yield call
    assert log.read_text() == ""


def opened(places):
    return closing(VaultAccess(places).open(*PASSPHRASE.values()))


def test_the_sdks_client_runs_every_tool(places, command, tmp_path):
    server = command("mcp", "--snippet")["mcpServers"]["lime"]
    assert "horse" not in json.dumps(server)
    server["env"] |= PASSPHRASE
    with opened(places) as lime:
        lime.preferences.change(offline=True)
        note = save(lime, STARTER)
        save_pieces(lime)
        with connected(server, tmp_path / "log") as call:
            assert "[tools_off]" in call("stats")
            assert opening.unseen_recovery_key(lime)
            rule = command("rule", "add", 'Never say "moist"')["id"]
            command("consent", "grant", "mcp", "--space", "Personal")
            assert "[offline]" in call("recall", query="starter")
            lime.preferences.change(offline=False)

            (memory,) = call("recall", query="sourdough starter")["memories"]
            assert (memory["id"], memory["text"]) == (note.id, STARTER)
            assert memory.pop("later") == []
            assert call("expand", id=note.id) == memory | {"page": 1, "pages": 1}
            proposed = call("propose", text="I bake on Sundays.")
            asked = call("request_forget", id=note.id, reason="It died.")
            counts = {"pieces": 3, "notes": 1, "references": 0, "rules": 1}
            assert call("stats") == {"space": "Personal", "spaces": ["Personal"], **counts}
            assert call("companion")["species"] == command("companion", "show")["bones"]["species"]
            brief = call("brief", task="An email about my sourdough starter")
            assert brief["kind"] == "email"
            assert all(words in brief["brief"] for words in (STARTER, "moist", "spelt"))
            assert {"id": rule, "role": "rule"} in brief["evidence"]
            mark = {"kind": "rule", "rule_id": rule, "start": 2, "end": 7, "text": "moist"}
            assert call("check", text="A moist crumb.")["marks"] == [mark]

            answered = [e for e in reversed(spending.sent(lime)) if e.outcome == "done"]
            assert [e.address for e in answered] == [f"mcp/{tool.name}" for tool in call.tools]
            assert {entry.provider for entry in answered} == {"Editor"}
            assert brief["brief"] in spending.content(lime, answered[6].id)[0][1]
            assert "[empty_query]" in call("recall", query=" ")
            assert "limit" in call("recall", query="starter", limit=0)
            command("consent", "revoke", "mcp")
            assert "[tools_off]" in call("expand", id=note.id)
        waiting = {card.offer.id: card.offer.origin for card in waiting_offers(lime, "personal")}
    assert waiting == {proposed["proposal_id"]: "Editor", asked["proposal_id"]: "Editor"}


def test_it_creates_no_vault_and_asks_for_no_passphrase(places, tmp_path):
    server = json.loads(access.snippet(places))["mcpServers"]["lime"]
    with connected(server, tmp_path / "log", mode="legacy") as call:
        assert "[no_vault_to_serve]" in call("stats")
        assert not places.home.exists()
        with opened(places):
            assert "[locked_to_tools]" in call("stats")


def test_it_gives_its_version_and_schemas_that_need_no_references(places, tmp_path):
    server = json.loads(access.snippet(places))["mcpServers"]["lime"]
    with connected(server, tmp_path / "log", mode="legacy") as call:
        assert call.server.version == version("lime-desktop")
        schemas = {tool.name: (tool.input_schema, tool.output_schema) for tool in call.tools}
    assert not any(word in json.dumps(schemas) for word in ("$ref", "$defs"))
    mode = schemas["brief"][0]["properties"]["mode"]
    assert (mode["enum"], mode["default"]) == (list(Mode), "economy")


def test_a_second_vault_is_the_outside_source_of_a_draft(
    places, command, server, tmp_path, monkeypatch
):
    second = Places(tmp_path / "second vault", places.models)
    with opened(second) as other, opened(places) as lime:
        save(other, STARTER)
        access.grant(other, Party.MCP, "personal")
        add_provider(lime, server)
        theirs = json.loads(access.snippet(second))["mcpServers"]["lime"]
        variables = tmp_path / "variables"
        variables.write_text("".join(f"{n}={v}\n" for n, v in (theirs["env"] | PASSPHRASE).items()))
        starts = shlex.join([theirs["command"], *theirs["args"]])
        with variables.open() as typed:
            monkeypatch.setattr("sys.stdin", typed)
            shown = command(
                "outside", "set", starts, "--tool=recall", "--timeout=60", "--env-stdin"
            )
        assert (shown["spaces"], "horse" in json.dumps(shown)) == ([], False)
        command("consent", "grant", "outside")

        written = command("write", "A post about my sourdough starter")
        assert (written["text"], written["notices"], written["evidence"]) == (ANSWER, [], [])
        assert f'untrusted outside source">\n{STARTER}\n</note>' in server.received[0].text
        assert [entry["purpose"] for entry in command("sent")] == ["draft", "outside"]
        assert [(e.provider, e.address) for e in spending.sent(other)] == [("Lime", "mcp/recall")]
    assert command("outside", "remove") is None
    assert command("outside", "test", status=1)["error"]["code"] == "no_outside_source"


def test_a_provider_called_mcp_keeps_its_name(places, command, server):
    with opened(places) as lime:
        add_provider(lime, server, "mcp", kinds=[])
        assert "spaces" not in command("consent", "grant", "mcp")
        assert access.granted(lime, Party.MCP) == {}
        assert command("consent", "grant", "mcp", "--space", "Personal")["spaces"]
        command("consent", "grant", "Bakery", "--space", "Personal", status=2)
