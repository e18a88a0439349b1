"""What follows when a narrator refuses, corrects herself, or allows a model late."""

import json
from threading import Event

from lime_desktop.app.stories import backlog, book, fragments, interview, model_edits, stories
from lime_desktop.app.stories.fragments import NewFragment
from lime_desktop.app.voice import samples
from lime_desktop.core.vocabulary import DataKind, Kind
from lime_desktop.stories.fragment_features import Category
from lime_desktop.stories.questions import State
from lime_desktop.stories.values import Ground, Reason
from support.provider import Turn
from support.writer import add_provider, fails

MILL = "I joined the cotton mill in 1972, and Mrs Oakes put me on the ring frames."
GATES = "They shut the gates for good in 1998, and we all stood about in the rain."


def jot(lime, text, **more):
    return fragments.add(lime, "personal", NewFragment(text, Category.CAREER, **more))


def test_a_fragment_is_a_sample_for_a_story_or_by_choice_and_never_after_a_refusal(lime):
    def shown(kind):
        return {one.id for one in samples.list_samples(lime, "personal", kind, "en").chosen}

    mill, gates = (jot(lime, text, is_new=True) for text in (MILL, GATES))
    assert (shown(Kind.STORY), shown(Kind.POST)) == ({mill.source_id, gates.source_id}, set())
    samples.swap(lime, "personal", Kind.POST, mill.source_id, gates.source_id)
    assert shown(Kind.POST) == {gates.source_id}
    question = interview.ask(lime, "personal", gates.story.id, Event())
    interview.settle(lime, "personal", question, State.DECLINED)
    assert (shown(Kind.STORY), shown(Kind.POST)) == ({mill.source_id}, set())
    assert samples.list_samples(lime, "personal", Kind.STORY, "en").others == []


def test_sorting_again_leaves_what_the_writer_placed_built_on_or_hid(lime, server):
    mill, bank = jot(lime, MILL), jot(lime, "I was laid off from the bank in 2009.")
    ferry = jot(lime, "In 2015 I got a job on the ferry.")
    with fails("no_writer"):
        backlog.plan(lime, "personal")
    add_provider(lime, server, kinds={DataKind.HELPER})
    jot(lime, GATES, story_id=mill.story.id)
    stories.set_private(lime, ferry.story.id, True)
    work = backlog.plan(lime, "personal")
    assert [one.source_id for one in work.to_sort] == [bank.source_id]
    assert [one.source_id for one in work.to_tidy] == [mill.source_id, bank.source_id]


def test_a_year_that_is_taken_back_in_its_sentence_does_not_date_the_story(lime):
    meant = {
        "我是七五年进的棉纺厂，啊不对不对，七六年，七六年秋天进的": 1976,
        "In 1981 we moved to the coast, I mean, 1982.": 1982,
        "I joined in 1960 and left in 1970 for good, no, no, 1971.": 1960,
        "我八五年进的厂。他们都说不对，八八年我就走了。": 1985,
    }
    ids = [jot(lime, text, is_new=True).story.id for text in meant]
    (part,) = book.contents(lime, "personal")
    assert [part.years[story_id] for story_id in ids] == list(meant.values())


def test_a_models_title_stays_until_what_it_was_made_from_goes(lime, server):
    def name():
        server.usual = Turn(json.dumps({"title": named, "summary": "I joined the mill."}))
        model_edits.describe(lime, model_edits.prepare_description(lime, story_id), Event())

    def title():
        return stories.get(lime, story_id).title

    add_provider(lime, server, kinds={DataKind.HELPER})
    mill, named = jot(lime, MILL), "Mrs Oakes Takes Me On"
    story_id = mill.story.id
    name()
    gates = jot(lime, GATES, story_id=story_id)
    stories.undo(lime, "personal", jot(lime, "It was loud.", story_id=story_id).source_id)
    stories.move(lime, gates.source_id, None)
    stories.reword(lime, mill.source_id, MILL.replace("cotton ", ""))
    assert title() == named
    stories.reword(lime, mill.source_id, MILL.replace("Mrs Oakes", "the forewoman"))
    assert "Oakes" not in title()
    stories.reword(lime, mill.source_id, None)
    stories.move(lime, gates.source_id, story_id)
    name()
    assert stories.move(lime, gates.source_id, None).title != named != title()


def test_another_time_is_explained_with_its_year_or_without_one():
    said = [Reason(Ground.NEW_TIME, words).explain("zh") for words in (("1998",), ())]
    assert said == ["这是 1998 年的另一件事", "这是另一个时候的事"]
