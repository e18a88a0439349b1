"""The commands that list drafts and keep them in order."""

import json

import pytest

from lime_desktop.cli.main import run_command


@pytest.fixture
def draft(environment, capsys):
    def run(*words, status=0):
        assert run_command(["draft", *map(str, words), "--json"], environment) == status
        return json.loads(capsys.readouterr().out)

    return run


def test_a_draft_is_renamed_found_copied_and_put_away(draft, tmp_path):
    (file := tmp_path / "note.md").write_text("Hi Sam,\n\nThe van is late.\n面包到了。", "utf-8")
    first = draft("new", file)["id"]
    assert [(d["id"], d["title"], d["renamed"]) for d in draft("rename", first, "Van")] == [
        (first, "Van", True)
    ]
    assert draft("pin", first)[0]["pinned"]
    assert draft("status", first, "ready")[0]["status"] == "ready"
    assert [d["line"] for d in draft("list", "--query", "面包", "--status", "ready")] == [
        "面包到了。"
    ]
    (copy,) = draft("duplicate", first)
    assert draft("archive", copy["id"])[0]["archived"]
    assert draft("bin", first)[0]["binned_at"]
    assert draft("list") == []
    assert draft("empty-bin", status=2)["error"]["code"] == "needs_yes"
    assert [d["id"] for d in draft("empty-bin", "--yes")] == [first]
    assert [d["id"] for d in draft("list", "--in", "archive")] == [copy["id"]]
    assert draft("rename", first, "Gone", status=1)["error"]["code"] == "no_such_draft"
