"""The guide, rules' checks and style guides, as scripts meet them."""

import json

from support.provider import Turn
from support.readings import GUIDE_ITEMS, STYLE_GUIDE, trait
from support.writer import PIECES
from tests.cli.test_cloud_commands import add


def test_a_script_studies_a_voice_and_reads_a_style_guide(lime, server, tmp_path):
    for title, text in PIECES.items():
        (tmp_path / f"{title}.txt").write_text(text)
    lime("import", *tmp_path.glob("*.txt"), "--as", "mine")
    lime("rule", "add", "Warm, but never cosy")
    assert [rule["checked_by"] for rule in lime("rule", "list")] == [None]
    (guide := tmp_path / "guide.md").write_text(STYLE_GUIDE)
    card = next(c for c in lime("rule", "read", guide) if c["text"] == "No exclamation marks.")
    lime("inbox", "accept", card["id"])

    add(lime, server)
    lime(
        "consent",
        "grant",
        "bakery",
        *(f"--allow={kind}" for kind in ("request", "voice", "helper")),
    )
    assert [rule["checked_by"] for rule in lime("rule", "list")] == ["code", "editor"]
    assert lime("voice", "study", status=2)["error"]["code"] == "needs_yes"
    assert server.received == []
    quotes = [
        one for text in PIECES.values() for n in (1, 2, 3) for one in trait("", {n: text})["quotes"]
    ]
    server.script = [Turn(json.dumps({"traits": [trait("You grumble.", {}) | {"quotes": quotes}]}))]
    (found,) = lime("voice", "study", "--yes")["traits"]
    assert sorted(found["quotations"]) == sorted(text[:24].strip() for text in PIECES.values())
    lime("voice", "trait", found["id"], "--text", "I grumble.")
    assert [one["text"] for one in lime("voice", "guide")["traits"]] == ["I grumble."]

    server.script = [Turn(json.dumps({"items": GUIDE_ITEMS}))]
    kinds = [card["kind"] for card in lime("rule", "read", guide, "--provider", "bakery")]
    assert kinds[:4] == ["voice", "audience", "rule", "fact"]
    (page := tmp_path / "page.md").write_text("It is here!")
    draft = lime("draft", "new", page)["id"]
    assert lime("draft", "check", draft)["marks"] == []
    assert [mark["text"] for mark in lime("draft", "check", draft, "--all")["marks"]] == ["!"]
