"""A mother's memoir is drawn out and composed from the window."""

import json

from lime_desktop.app.stories import book, fragments, stories
from lime_desktop.app.stories.fragments import NewFragment
from lime_desktop.core.vocabulary import DataKind
from support.provider import Turn
from support.writer import add_provider

MILL = "My first job was at the mill, sweeping floors."
BANK = "I was laid off from the bank in 2009."
FERRY = "In 2015 I got a job on the ferry."


def test_a_question_is_answered_another_refused_and_the_chapter_opens_its_fragments(app, server):
    add_provider(app.lime, server)
    app.click("Stories")
    app.click("Told by me")
    app.type("Narrator", "Mum", enter=True)
    app.find("Told by Mum")
    app.type("A fragment", MILL, enter=True)
    app.settle()
    app.click("Ask a question")
    app.sees("About what year was this")
    app.type("A fragment", "That was seventy-two.", enter=True)
    app.sees("What is the first home that you remember?")
    app.click("Let’s not talk about that")
    app.sees("Lime will not ask about that again.")
    (story,) = stories.every(app.lime, "personal")
    assert [one.source.speaker for one in story.fragments] == ["Mum", "Mum"]

    server.usual = Turn("In 1972 I swept floors at the mill in Selby. [1, 2]")
    app.click("Chapters…")
    app.click("Order by years")
    app.sees("Nothing moved.")
    app.click("Compose “Working life”")
    app.sees("Not in its fragments: Selby")
    app.click("Next to check")
    app.qtbot.keyClicks(app.page.editor, "town")
    app.sees("This paragraph comes from 2 fragments.")
    app.click("Show the fragments")
    app.sees(MILL)


def test_a_refused_story_is_named_and_can_be_kept_out_of_the_book(app):
    app.click("Stories")
    app.type("A fragment", MILL, enter=True)
    app.settle()
    app.click("Ask a question")
    app.click("Let’s not talk about that")
    app.sees("Lime will not ask about “My first job was at the mill” again. Making it private")
    app.click("Make it private")
    app.sees("is now private.")
    assert book.compile_book(app.lime, "personal", None, False).parts == ()


def test_a_model_is_offered_once_and_then_sorts_what_code_placed(app, server):
    add_provider(app.lime, server, kinds={DataKind.REQUEST})
    app.click("Stories")
    offers = []
    for text in (MILL, BANK, FERRY):
        app.type("A fragment", text, enter=True)
        app.settle()
        offers.append("if you allow it" in app.texts())
    assert (offers, server.received) == ([False, True, False], [])
    plan = [{"fragment": number, "story": "new-1"} for number in (1, 2, 3)]
    tidy = FERRY.replace("2015", "2015,")
    server.usual = Turn(json.dumps({"plan": plan, "tidied": [{"fragment": 3, "text": tidy}]}))
    app.choose("More", "Have a model sort and tidy earlier fragments")
    app.click("Always allow")
    app.sees("Fragments sorted: 3. Moved: 2.")
    (story,) = stories.every(app.lime, "personal")
    assert [one.text for one in story.fragments] == [MILL, BANK, tidy]
    app.choose("More", "Have a model sort and tidy earlier fragments")
    app.sees("No fragment is left for a model to sort.")


def test_sorting_in_the_background_leaves_the_open_story_open(app, server):
    add_provider(app.lime, server, kinds={DataKind.HELPER})
    mill, bank = (
        fragments.add(app.lime, "personal", NewFragment(text, is_new=True)).story
        for text in (MILL, BANK)
    )
    server.usual = Turn(json.dumps({"plan": [{"fragment": 1, "story": mill.id}]}))
    app.click("Stories")
    app.type("A fragment", "The bank gave me a clock when I was laid off.", enter=True)
    app.sees(f"Added to “{mill.title}”. A model put it here")
    app.settle()
    assert app.find("Title").text == bank.title
