"""The first draft after a grant for other work, and changing the answer from the panel."""

from lime_desktop.app.models import consent, providers
from lime_desktop.core.vocabulary import DataKind
from support.writer import add_provider, save

REQUEST = "Write a post about my sourdough starter in 20 words"


def test_it_asks_once_and_the_panel_leads_back_to_what_was_unticked(app, server):
    save(app.lime, "My sourdough starter is called Gerald.")
    for_a_chapter = {DataKind.REQUEST, DataKind.HELPER}
    provider = add_provider(app.lime, server, kinds=())
    consent.grant(app.lime, provider, for_a_chapter, for_a_chapter)
    app.ask(REQUEST)
    app.sees("1 passage from the Library")
    app.click("Memories")
    app.wait(lambda: "Gerald" not in app.find("Word for word").text)
    app.click("Always allow")
    app.wait(lambda: server.received)
    app.finish_writing()
    assert providers.named(app.lime, "Bakery").kinds == {*for_a_chapter, DataKind.VOICE}
    app.tab("In this draft")
    app.sees("Left out: you have not allowed it to be sent")
    app.find("Change what may be sent…")
    assert "Why was this used?" not in app.texts()
    app.click("Change what may be sent…")
    app.sees("What Bakery may be sent")
    app.click("Memories")
    app.click("Close")
    app.settle()
    app.click("Write it again")
    app.wait(lambda: len(server.received) == 2)
    app.finish_writing()
    assert ["Gerald" in got.text for got in server.received] == [False, True]
