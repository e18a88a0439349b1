"""Talk, suggestions, notes, the editor's read and versions, as scripts meet them."""

from support.provider import Turn
from tests.cli.test_cloud_commands import add

PAGE = "The rye was very late. We waited for it.\n\nThen we ate the lot."


def test_a_script_talks_suggests_decides_reads_and_derives(lime, server, tmp_path):
    def answered(reply, *words):
        server.script = [Turn(reply)]
        return lime(*words)

    add(lime, server)
    lime("consent", "grant", "bakery")
    (file := tmp_path / "text.md").write_text(PAGE)
    draft = lime("draft", "new", file)["id"]
    file.write_text("the van broke")
    assert lime("draft", "notes", draft, file)["text"] == "the van broke"
    assert [one["use"] for one in lime("draft", "attach", draft, "--file", file)] == ["facts"]
    file.write_text("The reader bakes\n\nThe reader bakes\n")
    assert lime("draft", "instructions", draft, file)["instructions"] == ["The reader bakes"]

    preview = lime("ask", "Titles?", "--draft", draft, "--dry-run")["messages"]
    said = answered('<choice kind="title">Late</choice>', "ask", "Titles?", "--draft", draft)
    assert [(m["role"], m["content"]) for m in preview] == server.received[0].messages
    assert (said["text"], said["choices"]) == ("Late", [{"kind": "title", "text": "Late"}])
    assert answered("Nothing.", "ask", "Have I written on spelt?")["evidence"] == []

    new = PAGE.replace("very ", "").replace("the lot", "it all")
    first, second = answered(new, "write", "Plainer", "--draft", draft, "--suggest")["changes"]
    assert (second["before"], second["after"]) == ("the lot", "it all")
    exported = lime("draft", "export", draft, "--as", "markdown")
    assert (exported["text"], exported["changes_left_out"]) == (PAGE, 2)
    left = lime("draft", "accept", draft, first["id"])
    assert (left["text"], [c["id"] for c in left["changes"]]) == (
        PAGE.replace("very ", ""),
        [second["id"]],
    )
    assert lime("draft", "accept", draft, "nope", status=1)["error"]["code"] == "no_such_change"
    assert lime("draft", "reject", draft) == left | {"changes": []}

    select = ("--draft", draft, "--suggest", "--select", "We waited for it.")
    (change,) = answered("We sat for it.", "write", "Vary it", *select)["changes"]
    assert (change["before"], change["after"]) == ("waited", "sat")
    polished = answered("<old>Then we</old><new>We</new>", "draft", "polish", draft, "tighten")
    assert len(polished["changes"]) == 2

    note = '<point kind="clarity"><quote>the lot</quote>Of what?</point>'
    assert answered(note, "draft", "read", draft)["notes"] == [
        {"quote": "the lot", "text": "Of what?", "kind": "clarity"}
    ]
    version = answered("Rye, late.", "draft", "derive", draft, "--kind", "post")
    assert (version["text"], lime("draft", "show", draft)["text"]) == ("Rye, late.", left["text"])
    assert [(one["id"], one["original"]) for one in lime("draft", "list")] == [
        (version["id"], draft),
        (draft, None),
    ]
    assert lime("write", "Plainer", "--suggest", status=2)["error"]
