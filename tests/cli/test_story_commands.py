import zipfile

MILL = "In 1998 I got my first job at the flour mill in Selby."
BANK = "I was laid off from the bank in Chicago in 2009."


def test_stories_are_added_changed_and_exported(lime, tmp_path):
    mill = lime("story", "add", MILL, "--category", "career")
    more = lime("story", "add", "-", "--split", stdin=f"Selby was cold that year.\n\n{BANK}")
    assert (mill["action"], more["story_id"]) == ("new", mill["story_id"])
    assert [one["action"] for one in more["fragments"]] == ["append", "new"]
    assert lime("story", "set", mill["story_id"], "--title", "Flour")["title"] == "Flour"
    assert lime("story", "undo") == {"text": BANK}
    assert f"### Flour\n\n{MILL}" in lime("story", "export")["markdown"]
    assert lime("story", "export", tmp_path / "book.DOCX")["files"] == [str(tmp_path / "book.DOCX")]
    assert zipfile.is_zipfile(tmp_path / "book.DOCX")
    lime("story", "export", tmp_path / "chapters", "--format", "pdf")
    assert (tmp_path / "chapters" / "01 Working life.pdf").read_bytes().startswith(b"%PDF")
    refused = lime("story", "export", tmp_path / "book.odt", status=2)
    assert refused["error"]["code"] == "unknown_export_format"
    brief = lime("write", "A post", "--from", mill["story_id"], "--dry-run")
    assert MILL in brief["messages"][-1]["content"]


def test_a_change_of_mind_is_one_card_and_identity_is_in_the_brief(lime):
    lime("remember", "I prefer Go", "--at", "2024-03-01")
    lime("remember", "I settled on Python", "--at", "2026-03-01")
    (card,) = lime("inbox", "list")
    assert (card["kind"], card["rift"]) == ("conflict", "change")
    lime("inbox", "accept", card["id"])
    assert [one["state"] for one in lime("insight", "list")] == ["demoted", "confirmed"]
    lime("identity", "add", "I am a hobbyist.")
    evidence = lime("write", "A post on rye", "--dry-run")["evidence"]
    assert [(one["role"], one["text"]) for one in evidence] == [
        ("identity", "I am a hobbyist."),
        ("insight", "I settled on Python"),
    ]
    assert [theme["name"] for theme in lime("insight", "themes")["themes"]] == ["Python"]
