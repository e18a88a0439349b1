"""My voice in the window: a study, what Lime looks for under a rule, and a style guide."""

import json

from lime_desktop.app.voice import guide, studying, voice
from lime_desktop.core.vocabulary import DataKind
from lime_desktop.drafts import reading_store
from lime_desktop.taste.checks import Banned
from lime_desktop.taste.readings import Reader, RuleReading
from lime_desktop.ui.widgets import pickers
from support.provider import Turn
from support.readings import GUIDE_ITEMS, STYLE_GUIDE, studied
from support.writer import save_pieces


def rules(app):
    app.settle()
    return voice.overview(app.lime, "personal", "en").rules


def test_a_study_is_shown_before_it_goes_and_each_trait_can_be_answered(app, server):
    save_pieces(app.lime)
    app.draft_with(server, kinds=set(DataKind))
    said = "You open <b>flatly</b>."
    server.script = [Turn(studied(studying.prepare(app.lime, "personal"), said))]
    app.click("My voice")
    app.click("Study my writing")
    app.find("Send")
    assert server.received == []
    app.click("Send")
    app.sees(said)
    app.click("In 3 of 3 pieces")
    app.sees("Market day")
    app.click("Close")
    app.click(f"Reword: {said}")
    app.find("Say it your way").clear()
    app.type("Say it your way", "I start cold.", enter=True)
    app.click("Not me: I start cold.")
    app.choose("1 marked “Not me”", "Put back: I start cold.")
    app.sees("Confirmed")
    assert [one.text for one in guide.of(app.lime, "personal").traits] == ["I start cold."]


def test_a_pasted_list_is_rules_whose_checks_can_be_corrected_and_hold_one_s_own_words(app):
    app.click("My voice")
    app.find("Rule").setPlainText("- Never say bespoke or vibe\n- Warm, but never cosy")
    app.click("Add rule")
    app.sees("The model is told, but Lime cannot check it")
    app.click("vibe")
    app.find("Words to mark").setPlainText("vibe -> mood")
    app.type("Except inside", "vibe check")
    app.type("Try it", "A vibe check, and a vibe.")
    app.sees("Marked: “vibe”")
    app.click("Save")
    assert [rule.reading.checks for rule in rules(app)] == [
        (Banned("vibe", "mood", ("vibe check",)),),
        (),
    ]
    app.click("Write")
    app.page.editor.insertPlainText("A fine vibe.")
    app.tab("Checks")
    app.click("Hold my own words to my rules too")
    app.sees("Breaks the rule: Never say bespoke or vibe.")
    app.click("Leave it")
    app.wait(lambda: "Breaks" not in app.texts())


def test_a_style_guide_is_reviewed_together_now_or_from_the_inbox(
    app, server, tmp_path, monkeypatch
):
    app.draft_with(server, kinds=set(DataKind))
    (path := tmp_path / "guide.md").write_text(STYLE_GUIDE)
    monkeypatch.setattr(pickers, "pick_files", lambda *_: [path])
    server.script = [Turn(json.dumps({"items": GUIDE_ITEMS}))]
    app.click("My voice")
    app.click("Read a style guide…")
    app.sees("“Our readers bake at home.”")
    app.click("Later")
    app.click("Inbox")
    app.click("Go through them")
    app.click("Use “No exclamation marks.”")
    app.click("Accept 4")
    app.sees("Nothing is waiting")
    assert [rule.text for rule in rules(app)] == ["Say “bakers”, not “customers”."]
    assert app.window.session.space.audience == "Home bakers"


def test_the_local_model_s_words_hold_only_once_the_writer_agrees(app):
    rule = voice.add_rule(app.lime, "personal", "Synergy makes me wince")
    with app.lime.vault.write() as db:
        reading_store.put(db, rule.id, RuleReading((Banned("synergy"),), by=Reader.LOCAL))
    app.click("My voice")
    app.sees("Look for synergy?")
    assert rules(app)[0].reading.checks == ()
    app.click("Look for these")
    assert rules(app)[0].reading.checks == (Banned("synergy"),)
