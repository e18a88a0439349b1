"""Having notes and themes read, as a script does."""

import json

from support.provider import Turn
from tests.cli.test_cloud_commands import add


def test_notes_are_read_only_after_the_preview_and_the_grant(lime, server, tmp_path):
    notes = [{"at": "2020-06-01", "text": "I get the bus."}, {"text": "Walking to work suits me."}]
    (file := tmp_path / "notes.jsonl").write_text("\n".join(map(json.dumps, notes)))
    lime("import", file, "--as", "note")
    add(lime, server)
    lime("consent", "grant", "bakery", "--allow=helper")
    assert lime("inbox", "read", status=2)["error"]["code"] == "needs_yes"
    assert "2 new passages" in lime.said
    assert not server.received

    ends = {"older": {"note": 1, "quote": "the bus"}, "newer": {"note": 2, "quote": "Walking to"}}
    server.script = [
        Turn(json.dumps({"pairs": [{"kind": "change", "summary": "No bus.", **ends}]}))
    ]
    (card,) = lime("inbox", "read", "--yes")
    assert (card["kind"], card["rift"], card["summary"]) == ("conflict", "change", "No bus.")
    assert lime("insight", "infer", "--yes", status=1)["error"]["code"] == "too_few_insights"
