"""Fragments become stories, which the writer can rearrange, and lose no word of."""

import json
from dataclasses import replace
from threading import Event

import pytest

from lime_desktop.app.library import library
from lime_desktop.app.models import consent
from lime_desktop.app.stories import book, fragments, model_edits, model_router, stories
from lime_desktop.app.stories.fragments import NewFragment
from lime_desktop.app.vault import spaces
from lime_desktop.core.vocabulary import DataKind
from lime_desktop.publishing.files import Format
from lime_desktop.stories import candidates
from lime_desktop.stories.candidates import Limits
from lime_desktop.stories.fragment_features import Category, features_of
from support.provider import Turn
from support.writer import add_provider, brief_for, every_stored_value, fails, save, sent

MILL = "In 1998 I got my first job at the flour mill in Selby, sweeping floors for Mr Oakes."
MILL_AGAIN = "Mr Oakes let me run the stones by Christmas, and I ruined a whole sack."
BANK = "I was laid off from the bank in Chicago in 2009, along with half my team."
FLOOD = "When I was seven the river came into our kitchen and took the bread bin."
HONESTY = (
    "I believe in telling the truth, even when it costs me.",
    "A lie is never worth it. You have to carry it around for ever.",
)


def jot(lime, text, category=None, space="personal", **more):
    return fragments.add(lime, space, NewFragment(text, category and Category(category), **more))


@pytest.fixture(params=["lime", "lime_with_models"])
def either(request):
    return request.getfixturevalue(request.param)


@pytest.mark.parametrize(
    ("category", "texts", "count"),
    [
        ("beliefs", HONESTY, 1),
        ("beliefs", ("我始终相信，做人要诚实。", "宁可吃亏，也不该撒谎骗人。"), 1),
        ("career", (MILL, BANK), 2),
        (
            "career",
            ("刚毕业我进了深圳一家电子厂做质检。", "后来我辞职回老家开了一间面馆，生意很淡。"),
            2,
        ),
        ("career", (MILL, MILL_AGAIN), 1),
    ],
)
def test_the_category_rules_whether_it_is_given_or_inferred(either, category, texts, count):
    for given in (category, None):
        space = spaces.add(either, str(given)).id
        placed = [jot(either, text, given, space) for text in texts]
        assert [one.is_new for one in placed] == [True, count == 2]
        assert [story.category for story in stories.every(either, space)] == [category] * count


def test_it_says_why_and_the_writer_can_move_or_undo(lime):
    mill, bank, again = (jot(lime, text) for text in (MILL, BANK, MILL_AGAIN))
    assert bank.reason.explain("en") == "It is from another time: 2009"
    assert again.reason.explain("en") == "It has the same people or places: Oakes"
    assert (again.story.id, again.story.versions) == (mill.story.id, 2)

    assert stories.move(lime, again.source_id, bank.story.id).text == f"{BANK}\n\n{MILL_AGAIN}"
    assert "ruined" not in stories.get(lime, mill.story.id).summary
    assert stories.undo(lime, "personal") == MILL_AGAIN
    assert stories.get(lime, bank.story.id) == bank.story
    assert b"ruined" not in every_stored_value(lime)
    with fails("item_elsewhere"):
        jot(lime, FLOOD, space=spaces.add(lime, "Client").id, story_id=mill.story.id)


def test_a_reason_in_chinese_names_whole_words(lime):
    jot(lime, "头回见面他借了辆自行车来接我，半道链子掉了三回。", "family")
    reason = jot(lime, "他又借了那辆自行车来接我，这回链子没掉。", "family").reason
    assert reason.words == ("自行车", "链子")


def test_undoing_a_repeat_erases_nothing(lime):
    for text in (MILL, BANK):
        jot(lime, text)
    assert [jot(lime, text).reason.ground for text in (BANK, MILL)] == ["repeat"] * 2
    jot(lime, FLOOD)
    assert [stories.undo(lime, "personal") for _ in range(3)] == [FLOOD, MILL, BANK]
    assert [story.text for story in stories.every(lime, "personal")] == [BANK, MILL]
    assert stories.undo(lime, "personal") == BANK
    assert [story.text for story in stories.every(lime, "personal")] == [MILL]


def test_undo_refuses_to_lose_a_rewording(lime):
    placed = jot(lime, MILL)
    stories.reword(lime, placed.source_id, "I swept a mill.")
    with fails("fragment_reworded"):
        stories.undo(lime, "personal")
    assert stories.get(lime, placed.story.id).text == "I swept a mill."


def test_forgetting_a_story_leaves_what_was_in_the_library_first(lime):
    piece = save(lime, MILL, "mine")
    story = jot(lime, MILL).story
    jot(lime, MILL_AGAIN, story_id=story.id)
    stories.forget(lime, story.id)
    assert (stories.every(lime, "personal"), library.browse(lime, "personal")) == ([], [piece])


@pytest.mark.parametrize("jotted", [MILL, f"Um, {MILL}"])
def test_a_draft_is_given_a_fragment_only_as_the_writer_reworded_it(lime, jotted):
    stories.reword(lime, jot(lime, jotted).source_id, "I swept floors at a flour mill.")
    brief = brief_for(lime, "A post on the flour mill")
    recalled = [one.text for one in brief.evidence if one.role == "material"]
    assert (recalled, "Oakes" in sent(brief)) == (["I swept floors at a flour mill."], False)


def test_a_number_that_is_too_large_is_refused(lime):
    with fails("no_such_story_version"):
        stories.restore(lime, jot(lime, MILL).story.id, 10**20)
    with fails("bad_story_limit"):
        model_router.save_settings(lime, model_router.Settings(limits=Limits(each_end=10**400)))


def test_plain_cues_decide_with_the_embedder_or_without(either):
    for texts, categories in (
        (("Telling the truth is hard.", "A lie costs more in the end."), ["beliefs"]),
        (("说真话很难，但是值得。", "骗人的事不能做。"), ["beliefs"]),
        (("那时我是一名工程师，天天画图纸。",), ["career"]),
        (("I believe honesty matters most.", "I believe patience matters most."), ["beliefs"] * 2),
        (("我相信，做人最重要的是诚实。", "我相信，做人最重要的是耐心。"), ["beliefs"] * 2),
        (("Quiet is underrated.",), ["beliefs"]),
    ):
        space = spaces.add(either, texts[0][:20]).id
        for text in texts:
            jot(either, text, space=space)
        assert [story.category for story in stories.every(either, space)] == categories, texts


@pytest.mark.parametrize(
    ("text", "leans"),
    [
        ("I sold insurance, and would never do it again.", False),
        ("我养过一条狗。我很想它。", False),
        ("My uncle kept bees, and he was never stung.", False),
        ("He was never stung.", True),
        ("后来它跑了。", True),
    ],
)
def test_only_its_opening_makes_a_fragment_a_follow_up(text, leans):
    assert (features_of(text).follows or features_of(text).refers) == leans


def test_lime_keeps_current_only_what_the_writer_has_not_set(lime):
    story = jot(lime, MILL).story
    assert story.title in MILL
    stories.describe(lime, story.id, title="Selby", category=Category.EDUCATION)
    grown = jot(lime, MILL_AGAIN, story_id=story.id).story
    assert (grown.title, grown.summary) == ("Selby", f"{MILL} {MILL_AGAIN}")
    assert (grown.category, [c.title for c in grown.chapters]) == ("education", ["School years"])
    assert stories.describe(lime, story.id, title=" ").title == "Sweeping floors for Mr Oakes"


def test_a_fragment_is_kept_verbatim_through_tidying_rewording_and_versions(lime):
    dictated = "so um we went to the the lake comma i was nine full stop"
    placed = jot(lime, dictated)
    tidy, story_id = "So we went to the lake, I was nine.", placed.story.id
    assert (placed.story.text, library.show(lime, placed.source_id).text) == (tidy, dictated)
    stories.reword(lime, placed.source_id, "We went to Ullswater.")
    later = jot(lime, FLOOD, story_id=story_id)
    stories.shift(lime, later.source_id, -1)
    changes = [version.change for version in stories.history(lime, story_id)]
    assert changes == ["reordered", "added", "reworded", "begun"]
    restored = stories.restore(lime, story_id, 1)
    assert (restored.text, restored.fragments[0].verbatim) == (f"{tidy}\n\n{FLOOD}", dictated)


def test_forgetting_a_fragment_reaches_titles_wordings_and_versions(lime):
    secret = jot(lime, "Um, Zanzibar was where I hid the money when I was nine.")
    jot(lime, FLOOD, story_id=secret.story.id)
    stories.reword(lime, secret.source_id, "Zanzibar, again.")
    library.forget(lime, secret.source_id)
    assert b"anzibar" not in every_stored_value(lime)
    (story,) = stories.every(lime, "personal")
    assert (story.summary, stories.history(lime, story.id)[0].text) == (FLOOD, FLOOD)
    stories.forget(lime, story.id)
    assert b"bread bin" not in every_stored_value(lime)


def test_a_story_is_material_for_drafts_unless_it_is_private(lime, server):
    add_provider(lime, server)
    save(lime, "I live in York.")
    story = jot(lime, "I moved to Leeds in 1990, um, for a job at the flour mill.").story
    assert "York" in sent(brief_for(lime, "A post on where I live"))
    assert "flour mill" in sent(brief_for(lime, "A post on the flour mill"))
    assert story.text in sent(brief_for(lime, "A post", given=stories.material(lime, [story.id])))
    stories.set_private(lime, story.id, True)
    assert jot(lime, MILL_AGAIN, story_id=story.id).story.private
    assert "flour" not in sent(brief_for(lime, "A post on the mill"))


def test_the_book_is_saved_by_chapter_without_private_stories(lime, tmp_path):
    mill, _, honesty = (jot(lime, text).story for text in (MILL, FLOOD, HONESTY[0]))
    stories.set_private(lime, honesty.id, True)
    book.file_under(lime, mill.id, ["Mills/mistakes"])
    book.move_chapter(lime, "personal", "mills/mistakes", 0)
    made = book.compile_book(lime, "personal", None, with_private=False)
    saved = book.save(made, tmp_path / "out", Format.MARKDOWN, by_chapter=True)
    assert [file.name for file in saved.files] == ["01 Mills mistakes.md", "02 Childhood.md"]
    assert (MILL in saved.files[0].read_text("utf-8"), made.left_out) == (True, 1)
    with fails("only_private_stories"):
        book.save(
            book.compile_book(lime, "personal", "What I believe", False), tmp_path, Format.PDF
        )
    book.remove_chapter(lime, "personal", "Mills/mistakes")
    assert [c.title for c in stories.get(lime, mill.id).chapters] == ["Working life"]


def test_candidates_come_in_a_fixed_order_and_shrink_to_fit(lime):
    plain = jot(lime, MILL).story
    (fragment,) = plain.fragments

    def variant(name, summary="", length=50, **changes):
        text = "a" * (length // 2) + "z" * (length // 2)
        fragments = (replace(fragment, text=text),)
        return replace(plain, id=name, summary=summary, fragments=fragments, **changes)

    ordered = [
        variant("summed up", "s" * 30, updated=plain.updated.replace(year=2000)),
        variant("newer", "s" * 29, updated=plain.updated.replace(year=2100)),
        variant("more versions", versions=5),
        variant("longer", length=1602),
        variant("long", length=1600),
        variant("a"),
        variant("b"),
    ]

    def rows(limits):
        return [json.loads(row) for _, row in candidates.rows(ordered[::-1], limits)]

    full = rows(Limits())
    assert [row["id"] for row in full] == [story.id for story in ordered]
    assert {"id", "title", "length", "versions", "updated", "chapters", "summary"} < set(full[0])
    assert ("body" in full[0], "summary" in full[1]) == (False, False)
    assert (full[3]["body"], len(full[4]["body"])) == (f"{'a' * 700} […] {'z' * 700}", 1600)
    assert [len(row) == 3 for row in rows(Limits(in_all=3000))] == [False] * 4 + [True] * 3
    assert Limits().within(4000) == Limits(30, 400, 175, 4000)


def ask_model(lime, server, plan, *texts):
    before = stories.every(lime, "personal")
    placed = fragments.add_all(lime, "personal", NewFragment("\n\n".join(texts)), apart=True)
    steps = [{"fragment": n, "story": story, "why": "It fits"} for n, story in plan]
    server.usual = Turn(json.dumps({"plan": steps}))
    return model_router.sort(lime, placed, model_router.prepare(lime, before, placed), Event())


def test_a_model_sorts_a_batch_from_the_writers_words_and_the_candidates_alone(lime, server):
    add_provider(lime, server, kinds={DataKind.HELPER})
    save(lime, "The bank in Chicago had a zanzibar fountain.")
    jot(lime, "My sister and I have not spoken since the quokka affair.", private=True)
    mill = jot(lime, MILL).story
    plan = [(1, mill.id), (2, "new-1"), (3, "new-1")]
    bank, flood, honesty = ask_model(lime, server, plan, BANK, FLOOD, HONESTY[0])
    assert (bank.story.id, bank.reason.explain("en")) == (mill.id, "A model put it here: It fits")
    assert (flood.story.id, flood.is_new, honesty.is_new) == (honesty.story.id, True, False)
    assert len(stories.every(lime, "personal")) == 3
    (asked,) = (request.text for request in server.received)
    assert all(text in asked for text in (BANK, mill.id, mill.summary, "Doubt is no reason"))
    assert mill.updated.isoformat(timespec="seconds") in asked
    assert not any(word in asked for word in ("zanzibar", "quokka"))


@pytest.mark.parametrize("plan", [[(1, "nowhere"), (2, "new-1")], [(1, "new-1")], [(1, "new")] * 2])
def test_a_plan_with_an_unknown_story_or_a_dropped_fragment_leaves_it_to_the_rules(
    lime, server, plan
):
    add_provider(lime, server, kinds={DataKind.HELPER})
    jot(lime, MILL)
    with fails("plan_rejected"):
        ask_model(lime, server, plan, MILL_AGAIN, FLOOD)
    assert [story.text for story in stories.every(lime, "personal")] == [
        FLOOD,
        f"{MILL}\n\n{MILL_AGAIN}",
    ]


def test_without_consent_no_story_is_sent_and_no_fragment_is_lost(lime, server):
    consent.revoke(lime, add_provider(lime, server))
    jot(lime, MILL)
    with fails("consent_needed"):
        ask_model(lime, server, [(1, "new-1")], BANK)
    assert (server.received, len(stories.every(lime, "personal"))) == ([], 2)


def test_what_a_model_makes_up_is_flagged_or_refused(lime, server):
    add_provider(lime, server, kinds={DataKind.HELPER})
    placed = jot(lime, FLOOD)
    server.usual = Turn("In 1962 the Ouse came into our kitchen.")
    prepared_call = model_edits.prepare_tidying(lime, placed.source_id)
    (fragment,) = model_edits.tidy(lime, prepared_call, Event()).fragments
    assert (fragment.invented, fragment.verbatim) == (["1962", "Ouse"], FLOOD)
    assert "Ouse" not in sent(brief_for(lime, "A post", given=(placed.source_id,)))

    story = stories.reword(lime, placed.source_id, None)
    prepared_call = model_edits.prepare_description(lime, story.id)
    server.usual = Turn(json.dumps({"title": "The flood", "summary": "It hit us in 1962."}))
    with fails("unusable_answer"):
        model_edits.describe(lime, prepared_call, Event())
    server.usual = Turn(json.dumps({"title": "The flood", "summary": "The river came in."}))
    model_edits.describe(lime, prepared_call, Event())
    assert stories.get(lime, story.id).title == "The flood"


def test_the_real_local_model_gives_a_plan_that_is_sound(lime_with_models):
    lime = lime_with_models
    before = [jot(lime, text).story for text in (MILL, FLOOD)]
    by_rules = [jot(lime, MILL_AGAIN)]
    asked = model_router.prepare(lime, before, by_rules)
    (placed,) = model_router.sort(lime, by_rules, asked, Event())
    assert placed.reason.ground == "model"
    assert MILL_AGAIN in placed.story.text
