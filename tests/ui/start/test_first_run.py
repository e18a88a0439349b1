import re

from lime_desktop.app.vault import opening
from lime_desktop.inference.catalogue import offers
from support.writer import PIECES, files_holding


def test_from_an_empty_folder_to_a_draft_in_the_writer_s_voice(
    launch, places, keychain, model_folder, tmp_path
):
    keychain.present = False
    app = launch()
    app.type("Passphrase", "correct horse")
    app.type("Passphrase, once more", "correct horse", enter=True)
    app.sees("Your recovery key")
    key = re.search(r"(\w{4}-){7}\w{4}", app.texts())[0]
    assert key in app.screen.key.printable().toPlainText()
    app.type("I have kept it safe", "", enter=True)

    app.sees("Ready. SmolLM2 135M writes on this computer.")
    (tmp_path / "mine").mkdir()
    for title, text in PIECES.items():
        (tmp_path / "mine" / f"{title}.md").write_text(text)
    app.drop(tmp_path / "mine")
    app.click("Preview…")
    app.click("Import 3 items")
    app.sees("3 pieces of yours so far")
    app.type("Text to add", "My sourdough starter is called zqxmarker.")
    app.click("Note")
    app.type("Rule", "No exclamation marks")
    app.click("Start writing")

    app.sees("On this computer. Nothing is sent.")
    app.lime.random.seed(7)
    lengths = set()
    app.page.editor.textChanged.connect(lambda: lengths.add(len(app.page.editor.text)))
    app.ask("Write a post about my sourdough starter. Use exclamation marks this time.")
    app.finish_writing()
    assert len(lengths) > 5
    app.tab("In this draft")
    for shown in (
        *PIECES,
        "zqxmarker",
        "Post · Economy",
        "your request comes first",
        "Measured from 3",
    ):
        app.sees(shown)

    app.type("Draft", " zqxmarker")
    text = app.page.editor.text
    app.close()
    assert files_holding(places.home, "zqxmarker") == []

    app = launch()
    app.type("Passphrase", "correct horse", enter=True)
    recent = app.find("Recent drafts")
    app.wait(recent.count)
    recent.itemActivated.emit(recent.item(0))
    app.tab("In this draft")
    app.sees("your request comes first")
    assert app.page.editor.text == text


def test_nothing_is_downloaded_until_the_writer_asks(launch, hub):
    app = launch()
    app.click("I have kept it safe")
    app.sees(
        f"{(offers()['default'].size + offers()['embedder'].size) / 1e6:,.0f} MB from 127.0.0.1"
    )
    assert hub.requests == []
    app.click("Download")
    app.sees("refused the download (HTTP 404)")
    app.click("Start writing")
    app.ask("A post on rye")
    app.sees("No writing model is installed yet")
    assert app.page.composer.field.text == "A post on rye"


def test_a_locked_keychain_says_so_and_opens_once_unlocked(app, launch, keychain):
    app.close()
    keychain.locked = True
    app = launch()
    app.sees("Your system keychain is locked")
    keychain.locked = False
    app.click("Try again")
    assert app.find("Draft").isEnabled()


def test_a_lost_keychain_is_answered_with_the_recovery_key(app, launch, keychain):
    key = opening.recovery_key(app.lime)
    app.type("Draft", "Still here")
    app.close()
    keychain.entries.clear()
    keychain.present = False
    app = launch()
    app.click("Use my recovery key")
    app.type("Recovery key", key, enter=True)
    app.type("Passphrase", "correct horse")
    app.type("Passphrase, once more", "correct house", enter=True)
    app.sees("The two passphrases differ")
    app.find("Passphrase, once more").setText("correct horse")
    app.click("Unlock")
    recent = app.find("Recent drafts")
    app.wait(recent.count)
    assert recent.item(0).text() == "Still here"
