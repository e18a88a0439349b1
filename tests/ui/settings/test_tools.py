"""Other tools from the window: opening a space, the snippet, and the outside source."""

import json

from PySide6.QtGui import QGuiApplication

from lime_desktop.app.tools import access, memory_tools, outside_source
from lime_desktop.app.tools.client_calls import ToolCall
from lime_desktop.app.vault import spaces
from lime_desktop.memory.store.tool_grants import Party
from support.outside_server import Scripted, saying
from support.provider import ANSWER
from support.writer import add_provider, save

FACT = "The mill grinds on Thursdays."


def test_a_space_is_opened_and_what_a_client_read_is_in_sent(app):
    save(app.lime, FACT)
    spaces.add(app.lime, "Diary", local_only=True)
    app.click("Settings")
    app.click("Other tools")
    assert not app.find("Open Diary to other tools").isEnabled()
    app.click("Open Personal to other tools")
    app.sees("May be sent: Voice and rules, Memories")
    app.click("Copy")
    server = json.loads(QGuiApplication.clipboard().text())["mcpServers"]["lime"]
    assert server["env"]["LIME_HOME"] == str(app.lime.places.home)
    memory_tools.recall(app.lime, ToolCall("Editor", "recall"), "mill", 5)
    app.click("Open Personal to other tools")
    app.settle()
    assert access.granted(app.lime, Party.MCP) == {}
    app.click("Sent")
    app.sees("Editor · mcp/recall")
    app.wait(lambda: FACT in app.find("Word for word").text)


def test_an_outside_source_from_setting_it_to_switching_it_off(app, server, tmp_path):
    source = Scripted(tmp_path)
    source.answer(saying(FACT))
    add_provider(app.lime, server, kinds=[])
    app.click("Settings")
    app.click("Other tools")
    app.click("Set an outside source")
    app.type("Command", source.command, enter=True)
    app.sees("the name of its search tool")
    app.type("Search tool", "find", enter=True)
    app.click("Test it")
    app.sees("It works. Results for “writing”: 1")
    app.click("Ask the outside source in Personal")
    app.sees("The words of each request go to it.")

    app.click("Write")
    app.sees("searches your outside source")
    app.ask("A post about the mill")
    app.sees("1 untrusted line from outside")
    shown = app.find("Word for word").text
    source.answer(saying("Something else."))
    app.click("Send once")
    app.wait(lambda: app.page.editor.text == ANSWER)
    app.finish_writing()
    assert FACT in shown
    assert "\n\n".join(text.strip() for _, text in server.received[0].messages) == shown
    source.answer("die")
    app.ask("Mention the bran")
    app.sees("So this one is written without the outside source.")
    app.click("Cancel")
    app.settle()
    app.tab("In this draft")
    app.click(f"Use ““{FACT}””")
    app.click("Write it again")
    app.sees("None this time")
    assert len(source.noted("call")) == 3
    app.click("Cancel")

    app.click("Settings")
    app.click("Other tools")
    app.click("Remove")
    app.find("Set an outside source")
    assert outside_source.current(app.lime) is None
