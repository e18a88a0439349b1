"""Cloud models from the window: setting up, being asked, failing, and reading what went."""

import json
import re
from threading import Event

import pytest
from PySide6.QtCore import Qt

from lime_desktop.app.library import library
from lime_desktop.app.models import connection_tests, consent, job_models, providers, spending
from lime_desktop.core.money import Currency
from lime_desktop.core.vocabulary import DataKind, Mode
from lime_desktop.inference.cloud.spending_caps import Caps
from lime_desktop.ui.text.names import mode_choices
from support.provider import ANSWER, KEY, Turn, refusal
from support.writer import SEEN, add_provider, photograph, save, save_pieces
from tests.inference.test_context import fill

REQUEST = "A post about my sourdough starter in 20 words"
WHERE = "Ask, or say what to change"


@pytest.fixture
def granted(app, server):
    return app.draft_with(server, model="gpt-4o")


def test_from_no_provider_to_a_draft_and_its_entry_on_the_sent_page(app, server, keychain):
    save_pieces(app.lime)
    save(app.lime, "My sourdough starter is called zqxmarker.")
    app.click("Settings")
    app.click("Add a cloud model")
    app.sees("A chat subscription is not a key")
    app.click("Another address")
    app.type("Name", "Bakery")
    app.type("Address", server.url)
    app.sees("relay to a cloud")
    app.type("Key", KEY, enter=True)
    app.type("Model", "baker-2")
    app.type("Price of what is sent", "3")
    app.click("Test it")
    app.sees("A price needs both figures")
    app.type("Price of what is written", "15")
    app.click("Test it")
    app.sees("It works.")
    app.click("Save")
    app.wait(lambda: re.search(r"baker-2 · Bakery · about \$0\.015 · about \d+ s", app.texts()))
    assert KEY in keychain.entries.values()

    app.click("Write")
    app.sees("To Bakery · baker-2 · about $0.015 · Lime asks first")
    app.ask(REQUEST)
    app.sees("1 passage from the Library")
    app.click("Memories")
    app.sees("None this time")
    shown = app.find("Word for word").text
    assert len(server.received) == 1
    app.click("Always allow")
    app.wait(lambda: app.page.editor.text == ANSWER)
    app.finish_writing()
    assert "\n\n".join(text.strip() for _, text in server.received[1].messages) == shown
    assert "zqxmarker" not in shown
    app.tab("In this draft")
    app.sees("Left out: you have not allowed it to be sent")

    app.click("Sent")
    app.sees("2 requests · no limit")
    app.wait(lambda: app.find("Word for word").text == shown)
    app.click("Settings")
    app.click("Revoke")
    app.sees("Lime asks first")
    assert providers.named(app.lime, "Bakery").grant is None


def test_once_asks_again_and_keeping_it_here_writes_it_here(app, server, model_folder):
    add_provider(app.lime, server, kinds=())
    app.ask(REQUEST)
    app.click("Cancel")
    assert (server.connections, app.find(WHERE).text) == (0, REQUEST)
    app.ask("")
    app.click("Memories")
    app.click("Send once")
    app.wait(lambda: app.page.editor.text == ANSWER)
    app.finish_writing()
    app.ask("Shorter")
    assert not app.find("Memories").isChecked()
    app.click("Keep it on this computer")
    app.sees("Private, so nothing is sent.")
    app.finish_writing()
    assert server.connections == 1
    private = app.page.draft_session.draft.draft.id
    app.find(WHERE).setPlainText("A secret")
    app.click("New draft")
    app.sees("To Bakery")
    assert app.find(WHERE).text == ""
    app.page.open(private)
    app.sees("Private, so nothing is sent.")
    assert app.find(WHERE).text == "A secret"
    app.choose("Options", "Keep this draft on this computer")
    app.sees("To Bakery")


def test_a_detail_in_the_request_is_warned_of_once_and_a_preview_sends_nothing(
    app, server, granted
):
    app.sees("To Bakery")
    app.type(WHERE, "Tell people to ring 415-555-0134")
    app.choose("Options", "See what would be sent…")
    app.click("Cancel")
    app.ask("")
    app.sees("looks like a phone number")
    assert server.connections == 0
    app.click("Send")
    app.wait(lambda: app.page.editor.text == ANSWER)
    app.finish_writing()
    app.ask("Warmer")
    app.wait(lambda: len(server.received) == 2)
    app.finish_writing()


def test_a_held_back_detail_is_allowed_from_the_panel(app, server, granted):
    save(app.lime, "My sourdough starter came from ann@mill.example")
    app.ask(REQUEST)
    app.tab("In this draft")
    app.sees("Not sent: an email address")
    app.finish_writing()
    app.click("Allow")
    app.click("Write it again")
    app.wait(lambda: len(server.received) == 2)
    app.finish_writing()
    assert ["ann@" in got.text for got in server.received] == [False, True]


def test_waiting_stopping_a_dropped_stream_and_an_empty_balance(app, server, granted):
    server.script = [
        refusal(429, "requests", headers={"Retry-After": "40"}),
        Turn("The tide came", then="drop"),
        Turn("in at four."),
        refusal(402, "unpaid"),
    ]
    app.ask(REQUEST)
    app.sees("Bakery is busy. Lime asks again in 40 s.")
    app.click("Stop")
    app.finish_writing()
    assert "is busy" not in app.texts()
    app.ask("")
    app.sees("broke before the end. What it wrote so far is kept.")
    app.click("Continue")
    app.wait(lambda: app.page.editor.text == "The tide came in at four.")
    app.finish_writing()
    app.ask("Warmer")
    app.sees("has no credit left")
    assert (app.page.editor.text, app.find(WHERE).text) == ("The tide came in at four.", "Warmer")


def test_a_limit_and_the_offline_switch_bring_the_draft_home(app, server, granted, model_folder):
    app.click("Settings")
    app.click("Set a monthly limit")
    app.type("Limit for a month", "5,00")
    app.click("Write")
    app.sees("Your spending limit was not changed")
    app.screen.go("limits")
    app.find("Limit for a month").clear()
    app.type("Limit for a month", "0.001")
    app.click("Write")
    app.sees("At your limit, so nothing is sent.")
    assert spending.caps(app.lime) == Caps(0.001)
    app.choose("Options", "Work offline")
    app.sees("Offline, so nothing is sent.")
    app.ask(REQUEST)
    app.sees("Lime is set to work offline. So SmolLM2")
    app.finish_writing()
    assert (bool(app.page.editor.text), server.connections) == (True, 0)


def test_an_image_is_dropped_described_attached_and_still_attached_later(
    app, launch, server, granted, tmp_path
):
    app.drop(photograph(tmp_path / "Loaf.jpg"))
    app.click("Add")
    app.sees("No model has seen this.")
    app.click("Write")
    app.settle()
    app.choose("Attach", "Loaf")
    app.find("What to take from “Loaf”")
    app.ask(REQUEST)
    app.click("Describe it, then write")
    app.sees("This copy of the image goes")
    server.script = [Turn(json.dumps(SEEN))]
    app.click("Send once")
    app.wait(lambda: app.page.editor.text == ANSWER)
    app.finish_writing()
    assert "a torn crust" in server.received[1].text
    assert DataKind.IMAGES not in providers.named(app.lime, "Bakery").kinds
    app.close()
    launch().find("What to take from “Loaf”")


def test_a_pasted_link_is_a_reference_until_fetched_and_can_be_made_private(app, server):
    server.pages["/v1/rye"] = (200, {"Content-Type": "text/html"}, b"<title>Rye</title><p>Acid.")
    app.screen.go("add")
    app.type("Text to add", f"{server.url}/rye")
    app.click("Add")
    app.sees("Lime has only the link.")
    assert server.connections == 0
    app.qtbot.mouseClick(app.find("Text").viewport(), Qt.MouseButton.LeftButton)
    app.click("Fetch the page")
    app.wait(lambda: app.find("Text").text == "Acid.")
    app.click("Private")
    app.settle()
    (item,) = library.browse(app.lime, "personal")
    assert (item.title, item.authorship, item.private) == ("Rye", "reference", True)


def test_the_system_s_proxy_is_offered_and_not_taken(app, monkeypatch):
    monkeypatch.setenv("https_proxy", "http://ann:secret@127.0.0.1:7890")
    app.screen.go("limits")
    offer = "Use the system’s proxy, http://127.0.0.1:7890"
    app.find(offer)
    assert consent.proxy(app.lime) == ""
    app.click(offer)
    app.wait(lambda: consent.proxy(app.lime) == "http://ann:secret@127.0.0.1:7890")


def test_a_job_gets_its_model_and_a_grant_its_kinds(app, server, granted):
    connection_tests.check(app.lime, granted, Event())
    app.click("Settings")
    app.click("Choose a model for “Premium drafts”")
    app.type("Model", "baker-2")
    app.click("Use this model")
    app.sees("baker-2 · Bakery · price unknown · not timed yet")
    app.choose("More", "What it may be sent…")
    app.click("Memories")
    app.click("Images")
    app.click("Close")
    app.sees("May be sent: Your request, Voice and rules, Images")
    app.click("Write")
    app.choose("Mode", mode_choices()[Mode.PREMIUM])
    app.sees("To Bakery · baker-2 · price unknown")


def test_after_saying_that_nothing_is_sent_lime_asks_even_for_what_fits_the_limit(
    app, server, granted, model_folder
):
    spending.set_caps(app.lime, Caps(per_draft=0.006))
    app.type("Draft", "The rye was very late indeed.")
    app.sees("At your limit, so nothing is sent.")
    app.page.editor.selectAll()
    app.click("Shorter")
    app.sees("Send this to Bakery?")
    assert server.connections == 0
    app.click("Cancel")


def test_a_currency_and_its_rate_reach_the_limits_the_page_and_sent(app, server, granted):
    spending.set_caps(app.lime, Caps(per_draft=1))
    app.screen.go("limits")
    app.find("Currency").selectAll()
    app.type("Currency", "cny")
    app.type("Rate", "0", enter=True)
    app.sees("is not a rate")
    app.find("Rate").selectAll()
    app.type("Rate", "8", enter=True)
    app.wait(lambda: app.find("Limit for one draft").text() == "8")
    app.type("Limit for a month", "40", enter=True)
    app.wait(lambda: spending.caps(app.lime) == Caps(5, 1))
    app.click("Write")
    app.sees("gpt-4o · about ¥0.")
    app.ask(REQUEST)
    app.wait(lambda: app.page.editor.text == ANSWER)
    app.finish_writing()
    app.click("Sent")
    app.sees("1 request · limit ¥40.00")
    assert "$" not in app.texts()
    assert app.lime.preferences.stored().currency == Currency("CNY", 8)


def test_a_cut_request_is_warned_of_and_the_context_is_set_from_there(app, server, granted):
    fill(app.lime)
    server.context = 1024
    server.script = [Turn(f"Rye, then.\n</think>\n\n{ANSWER}")]
    app.ask(REQUEST)
    app.sees("has probably dropped the start")
    app.finish_writing()
    assert app.page.editor.text == ANSWER
    app.click("Open Settings")
    app.click("Choose a model for “Drafts”")
    app.type("Context length", "10")
    app.click("Use this model")
    app.sees("is not a context length")
    app.type("Context length", "24")
    app.click("Use this model")
    app.wait(lambda: job_models.model_at(app.lime, granted).context == 1024)
    app.click("Write")
    app.click("New draft")
    app.ask(REQUEST)
    app.sees("has a context length of 1,024")
    app.finish_writing()
    assert "dropped the start" not in app.texts()
