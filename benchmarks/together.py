"""The window, the command line and an MCP client write to one vault at once. Is any write lost?"""

import argparse
import asyncio
import json
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from threading import Event

from mcp import Client, StdioServerParameters, stdio_client
from PySide6.QtTest import QTest

from benchmarks.corpus import Bench
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.inbox import queue
from lime_desktop.app.library import library
from lime_desktop.app.tools import access
from lime_desktop.app.vault import opening
from lime_desktop.app.vault.places import Places
from lime_desktop.core.vocabulary import FOR_DRAFTING
from lime_desktop.memory.store.tool_grants import Party
from lime_desktop.ui.shell.application import launch
from lime_desktop.ui.shell.workspace import Workspace

LIME = [sys.executable, "-m", "lime_desktop"]


def commands(setting: Bench, count: int, begin: Event) -> list[str]:
    begin.wait()
    asked = ([*LIME, "remember", f"Command {number}", "--json"] for number in range(count))
    return [json.loads(subprocess.check_output(c, env=setting.environment))["id"] for c in asked]


async def tool_calls(setting: Bench, begun: Event, until: Future) -> list[str]:
    """Each offer is declined at once, since only so many may wait."""
    server = StdioServerParameters(
        command=LIME[0], args=[*LIME[1:], "mcp"], env=setting.environment
    )
    made: list[str] = []
    with closing(setting.open()) as lime:
        async with Client(stdio_client(server)) as client:
            while not until.done():
                answer = await client.call_tool("propose", {"text": f"Tool {len(made)}"})
                assert not answer.is_error, answer.content
                made.append(answer.structured_content["proposal_id"])
                queue.decline(lime, made[-1])
                begun.set()
                await asyncio.sleep(0.02)
    return made


def typing(setting: Bench, begin: Event, until: Future) -> tuple[str, str, int]:
    """The draft's id, its text at the last save, and the number of saves. It backs up as well."""
    application, window = launch(setting.environment)
    sys.excepthook = sys.__excepthook__

    def wait(condition) -> None:
        while not condition():
            application.processEvents()
            time.sleep(0.005)

    wait(lambda: isinstance(window.centralWidget(), Workspace) and begin.is_set())
    draft_session, backup_scheduler, saves = (
        window.centralWidget().write.draft_session,
        window.session.backup_scheduler,
        0,
    )
    while not until.done():
        QTest.keyClicks(draft_session.editor, f"Word {saves}. ")
        if saves % 100 == 5:
            backup_scheduler.back_up()
        draft_session.save()
        wait(lambda: draft_session.is_saved or draft_session.failure)
        if error := draft_session.failure or backup_scheduler.error:
            raise error
        saves += 1
        time.sleep(0.02)
    typed = draft_session.draft.draft.id, draft_session.editor.text, saves
    window.close()
    wait(window.isHidden)
    return typed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--commands", type=int, default=40, help="the others write for as long")
    count = parser.parse_args().commands
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    with tempfile.TemporaryDirectory() as root, ThreadPoolExecutor(2) as pool:
        setting, begun = (
            Bench(Path(root), Places(Path(root, "home"), Path(root, "models"))),
            Event(),
        )
        with closing(setting.open()) as lime:
            opening.note_recovery_key_seen(lime)
            lime.preferences.change(welcomed=True)
            access.grant(lime, Party.MCP, "personal", FOR_DRAFTING)
            remembered = pool.submit(commands, setting, count, begun)
            proposed = pool.submit(asyncio.run, tool_calls(setting, begun, remembered))
            proposed.add_done_callback(lambda _: begun.set())
            draft_id, text, saves = typing(setting, begun, remembered)
            assert OpenDraft.load(lime, draft_id).text == text
            for number, item in enumerate(remembered.result()):
                assert library.show(lime, item).text == f"Command {number}"
            assert all(queue.find(lime, offer) for offer in proposed.result())
            assert lime.vault.faults() == []
        print(f"All kept: {saves} saves, {count} commands, {len(proposed.result())} MCP calls.")


if __name__ == "__main__":
    main()
