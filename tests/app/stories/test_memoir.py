"""A book has a narrator and an order, is drawn out by questions, and is composed into chapters."""

import json
from threading import Event

import pytest

from lime_desktop.app.drafts import drafts
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.preparation import prepare
from lime_desktop.app.drafts.request import Ask
from lime_desktop.app.inbox import learning
from lime_desktop.app.jobs import consolidating
from lime_desktop.app.library import importing, library
from lime_desktop.app.models import consent
from lime_desktop.app.stories import (
    book,
    composing,
    fragments,
    interview,
    model_pass,
    model_router,
    narrator,
    stories,
)
from lime_desktop.app.stories.fragments import NewFragment
from lime_desktop.app.vault import space_erasure, space_export
from lime_desktop.brief.values import Role
from lime_desktop.claims import store as insight_store
from lime_desktop.core.vocabulary import Action, Authorship, DataKind, Mode
from lime_desktop.drafts import outcomes
from lime_desktop.drafts.authorship import Author
from lime_desktop.stories import composed
from lime_desktop.stories.books import Narrator
from lime_desktop.stories.fragment_features import Category
from lime_desktop.stories.questions import State
from support.provider import Turn
from support.writer import (
    add_provider,
    brief_for,
    every_stored_value,
    fails,
    save,
    save_pieces,
    sent,
)

JOINED = "I joined the cotton mill in 1972, and Mrs Oakes put me on the ring frames."
ACCIDENT = "In seventy-five a girl's plait caught in the machine, and I pulled the switch."
CANTEEN = "The canteen did a ginger pudding that we would fight over."
CLOSED = "They shut the gates for good in 1998."
CHAPTER = (
    "I joined the cotton mill in 1972. Mrs Oakes put me on the ring frames. [1]\n\n"
    "In 1975 Brenda's plait caught in the machine, and I pulled the switch. [2, 9]\n\n"
    "Those were the days."
)


def begin(lime, text, category=Category.CAREER, **more):
    return fragments.add(lime, "personal", NewFragment(text, category, is_new=True, **more))


def order(lime):
    return [story.text for part in book.contents(lime, "personal") for story in part.stories]


def ask(lime, story_id=None):
    return interview.ask(lime, "personal", story_id, Event())


def reply(**fields):
    return Turn(json.dumps(fields))


def compose(lime, server, answer=CHAPTER):
    server.usual = Turn(answer)
    return composing.compose(lime, composing.prepare(lime, "personal", "Working life"), Event())


def exported(lime, with_private=False):
    return book.compile_book(lime, "personal", None, with_private).markdown


def test_another_narrators_fragments_are_hers_and_changing_the_narrator_refiles_them(lime):
    def views():
        consolidating.consolidate(lime)
        with lime.vault.read() as db:
            return [one.text for one in insight_store.every(db, "personal")]

    def voice():
        with lime.vault.read() as db:
            return set(lime.profiles.of(db, "personal").pieces)

    mill = begin(lime, JOINED)
    begin(lime, "I believe that debt is a trap.", Category.BELIEFS)
    assert (mill.source_id in voice(), len(views())) == (True, 1)
    narrator.change(lime, "personal", Narrator(" Mum ", 1954))
    begin(lime, "I believe that bread needs time.", Category.BELIEFS)
    assert (voice(), views()) == (set(), [])
    (recalled,) = brief_for(lime, "A post on the cotton mill").evidence
    assert (recalled.text, recalled.caption[:4]) == (JOINED, "Mum,")
    assert exported(lime).startswith("# Mum’s stories")
    narrator.change(lime, "personal", Narrator())
    assert mill.source_id in voice()
    assert "Mum" not in sent(brief_for(lime, "A post on the cotton mill"))
    with fails("bad_year_of_birth"):
        narrator.change(lime, "personal", Narrator("Mum", 54))


def test_years_and_ages_order_the_book_until_the_writer_arranges_it(lime):
    course, first = "In 2001 I took a course.", "When I was twelve I had a paper round."
    for text in (ACCIDENT, CANTEEN, CLOSED, JOINED, first):
        begin(lime, text)
    begin(lime, course, Category.EDUCATION)
    narrator.change(lime, "personal", Narrator(born=1954))
    assert order(lime) == (by_years := [first, JOINED, ACCIDENT, CANTEEN, CLOSED, course])
    closed = next(story for story in stories.every(lime, "personal") if story.text == CLOSED)
    book.move_story(lime, closed.id, 0)
    book.move_chapter(lime, "personal", "School years", 0)
    begin(lime, strike := "We came out on strike in 1973.")
    assert order(lime) == [course, CLOSED, first, JOINED, strike, ACCIDENT, CANTEEN]
    assert [book.order_by_years(lime, "personal") for _ in range(2)] == [True, False]
    assert order(lime) == [*by_years[:2], strike, *by_years[2:]]


def test_plain_questions_find_gaps_never_repeat_and_respect_a_refusal(lime):
    canteen, accident = begin(lime, CANTEEN).story, begin(lime, ACCIDENT).story
    begin(lime, CLOSED)
    when = ask(lime)
    assert (when.story_id, "what year" in when.text) == (canteen.id, True)
    assert interview.answer(lime, "personal", when, "About seventy-four.").story.id == canteen.id
    assert book.contents(lime, "personal")[0].years[canteen.id] == 1974
    assert "between 1975 and 1998" in ask(lime).text
    assert interview.answer(lime, "personal", ask(lime, accident.id), "这个不想说了") is None
    with fails("story_closed"):
        ask(lime, accident.id)
    asked = []
    with fails("nothing_to_ask"):
        while len(asked) < 30:
            asked.append(ask(lime))
    assert len({one.text for one in asked}) == len(asked) > 5
    assert accident.id not in {one.story_id for one in asked}
    stories.forget(lime, accident.id)
    assert b"plait" not in every_stored_value(lime)


def test_a_model_asks_and_hears_a_gentle_refusal_and_sees_nothing_private_or_closed(lime, server):
    add_provider(lime, server, kinds={DataKind.HELPER})
    begin(lime, "I hid the quokka money in the yard.", private=True)
    begin(lime, JOINED)
    accident = begin(lime, ACCIDENT).story
    server.usual = reply(story=1, question="What became of the girl?")
    question = ask(lime)
    assert (question.text, question.story_id) == ("What became of the girl?", accident.id)
    placed = interview.answer(lime, "personal", question, "Oh, leave that be, love.")
    server.usual = reply(refuses=True, tells=False)
    assert interview.read_answer(lime, question, placed, Event()) == (None, True)
    assert stories.get(lime, accident.id).text == ACCIDENT
    for unusable in ("What became of the girl?", "How did you get on with Mr Pickles?"):
        server.usual = reply(story=1, question=unusable)
        assert ask(lime).gap  # Code asked instead.
    last = server.received[-1].text
    assert ("will not talk about" in last, "pulled the switch" in last) == (True, False)
    assert not any("quokka" in request.text for request in server.received)
    interview.settle(lime, "personal", question, State.OPEN)
    assert interview.waiting(lime, "personal").text == question.text


def test_an_allowed_helper_sorts_and_tidies_by_default_and_adds_nothing(lime, server):
    provider = add_provider(lime, server, kinds={DataKind.HELPER})
    told = NewFragment("出事那天是礼拜一，不对，是礼拜二，我上夜班。\n\n那年我们住在河边上。")
    placed = fragments.add_all(lime, "personal", told, apart=True)
    assert server.received == []
    plan = [{"fragment": n, "story": f"new-{n}", "category": "career"} for n in (1, 2)]
    texts = ("出事那天是礼拜二，我上夜班。", "1975年我们住在河边上。")
    server.usual = reply(
        plan=plan, tidied=[{"fragment": n, "text": t} for n, t in enumerate(texts, 1)]
    )
    now, trouble = model_pass.run(lime, model_pass.plan(lime, placed), Event())
    assert [one.story.text for one in now] == [texts[0], "那年我们住在河边上。"]
    assert ({one.story.category for one in now}, trouble) == ({"career"}, None)
    assert not model_pass.plan(lime, [begin(lime, JOINED, private=True)])
    lime.preferences.change(mode=Mode.MINIMAL)
    assert not model_pass.plan(lime, placed)
    lime.preferences.change(mode=Mode.ECONOMY)
    model_router.save_settings(lime, model_router.Settings(uses_model=False, tidies=False))
    assert not model_pass.plan(lime, placed)
    model_router.save_settings(lime, model_router.Settings())
    consent.revoke(lime, provider)
    assert not model_pass.plan(lime, placed)


def test_a_paste_makes_one_version_and_can_be_taken_back(lime):
    story = begin(lime, JOINED).story
    pasted = NewFragment(f"{ACCIDENT}\n\n{CANTEEN}\n\n{CLOSED}", story_id=story.id)
    assert fragments.add_all(lime, "personal", pasted, apart=True)[0].story.versions == 2
    assert [stories.undo(lime, "personal") for _ in range(3)] == [CLOSED, CANTEEN, ACCIDENT]
    assert stories.get(lime, story.id) == story


@pytest.fixture
def mill(lime, server):
    add_provider(lime, server)
    save(lime, "My own essay is about a zanzibar cotton mill.", "mine")
    narrator.change(lime, "personal", Narrator("Mum"))
    accident, joined = begin(lime, ACCIDENT), begin(lime, JOINED)
    begin(lime, "I hid the quokka money in the yard.", private=True)
    return joined, accident


def test_a_chapter_is_composed_from_its_fragments_alone_and_checked(lime, server, mill):
    joined, accident = mill
    draft = OpenDraft.load(lime, compose(lime, server).id)
    (asked,) = (request.text for request in server.received)
    assert asked.index(JOINED) < asked.index(ACCIDENT)
    assert not any(word in asked for word in ("zanzibar", "quokka"))
    assert ("[" in draft.text, draft.content.words_by(Author.WRITER)) == (False, False)
    assert drafts.versions(lime, draft.draft.id)[-1].content.text == CHAPTER
    made = composing.sources_of(lime, draft.draft.id).paragraphs
    assert [(one.source_ids, one.unsupported) for one in made] == [
        ((joined.source_id,), ()),
        ((accident.source_id,), ("Brenda",)),
        ((), ()),
    ]
    assert composed.behind(made, "A plait got caught, so I pulled the big switch.") == [made[1]]
    assert composed.behind(made, f"{made[1].text} {made[0].text}") == made[:2]
    assert composed.behind(made, "Worse came.", made[0].text, made[2].text) == [made[1]]
    assert composed.behind(made, "A thought of my own.", made[0].text, made[1].text) == []
    with fails("chapter_uncited"):
        compose(lime, server, "I'm sorry, but I can't help with that.")


def test_composing_again_leaves_the_writers_edits_in_the_book(lime, server, mill):
    compose(lime, server, "A first try. [1]")
    draft = OpenDraft.load(lime, compose(lime, server).id)
    draft.save(draft.text.replace("Brenda's", "one *girl's*") + "[^a]\n\n[^a]: So she says.")
    again = compose(lime, server, "Another telling. [1, 2]")
    assert "one *girl's* plait" in exported(lime)
    assert ("So she says" in exported(lime), ACCIDENT in exported(lime)) == (True, False)
    (note,) = book.compile_book(lime, "personal", None, False).document.notes
    assert note[0].text == "So she says."
    (part,) = book.contents(lime, "personal")
    composing.choose(lime, part.chapter.id, again.id)
    assert "Another telling." in exported(lime)
    composing.choose(lime, part.chapter.id, None)
    assert ACCIDENT in exported(lime)


def test_privacy_and_forgetting_reach_a_composed_chapter(lime, server, mill):
    joined, accident = mill
    draft = compose(lime, server)
    stories.set_private(lime, accident.story.id, True)
    assert OpenDraft.load(lime, draft.id).draft.private
    assert ("plait" in exported(lime), JOINED in exported(lime)) == (False, True)
    assert "Brenda" in exported(lime, with_private=True)
    assert [one.id for one in library.forget(lime, accident.source_id)] == [draft.id]
    assert list(composing.sources_of(lime, draft.id).fragments) == [joined.source_id]
    drafts.delete(lime, draft.id)
    assert b"plait" not in every_stored_value(lime)


def test_a_book_comes_back_whole_from_an_export(lime, server, mill, tmp_path):
    draft = compose(lime, server)
    interview.settle(lime, "personal", ask(lime, mill[1].story.id), State.DECLINED)
    was = exported(lime)
    space_export.export(lime, tmp_path / "book.zip", "personal")
    space_erasure.erase_space(lime, "personal")
    assert b"plait" not in every_stored_value(lime)
    importing.import_paths(
        lime, [tmp_path / "book.zip"], library.Filing("personal", Authorship.MINE)
    )
    assert (exported(lime), narrator.of(lime, "personal").name) == (was, "Mum")
    assert len(composing.sources_of(lime, draft.id).fragments) == 2
    with fails("story_closed"):
        ask(lime, mill[1].story.id)


def test_another_narrators_chapter_neither_takes_the_writers_voice_nor_teaches_it(lime, server):
    add_provider(lime, server, kinds=set(DataKind))
    save_pieces(lime)
    for text in (JOINED, ACCIDENT):
        begin(lime, text)
    found = {}
    for name in ("", "Mum"):
        narrator.change(lime, "personal", Narrator(name))
        draft = OpenDraft.load(lime, compose(lime, server).id)
        brief = prepare(lime, draft, Ask("Warmer", Action.REVISE)).brief
        draft.save(f"Well now. {draft.text}")
        learning.learn(lime, draft)
        with lime.vault.read() as db:
            teaches = draft.draft.id in outcomes.finished(db, "personal", 9)
        found[name] = any(one.role is Role.SAMPLE for one in brief.evidence), teaches
    assert found == {"": (True, True), "Mum": (False, False)}
