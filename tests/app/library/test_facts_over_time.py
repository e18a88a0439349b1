"""Memories that change, and what was so when."""

from dataclasses import replace
from datetime import date, timedelta

import pytest

from lime_desktop.app.inbox import queue
from lime_desktop.app.inbox.card import Acceptance
from lime_desktop.app.jobs import rebuilding
from lime_desktop.app.library import item_history, library, privacy, searching
from lime_desktop.claims.rulings import Ruling
from lime_desktop.core.clock import parse_deadline, parse_moment
from lime_desktop.core.vocabulary import Kind, Lens, Nature
from lime_desktop.memory.search.queries import Filter
from support.inbox import waiting_contradictions
from support.writer import add_provider, brief_for, recalled, save, sent

HOMES = {
    "Where do I live?": (
        "I live in Leeds.",
        "I moved to York.",
        "I left York and now live in Bath.",
    ),
    "Where do I work?": (
        "I work at Acme.",
        "I now work at Globex.",
        "I left Globex and joined Initech.",
    ),
    "我住在哪里？": ("我住在北京。", "我搬到了上海。", "我现在住在深圳。"),
    "What is my favourite colour?": tuple(
        f"My favourite colour is {c}." for c in ("red", "green", "blue")
    ),
}


def note(lime, text, day, **fields):
    return save(lime, text, at=parse_moment(day), **fields)


def first(lime, query, as_of=None, **among):
    among = Filter(as_of=as_of and parse_deadline(as_of), **among)
    return next((hit.passage for hit in searching.search(lime, "personal", query, 5, among)), None)


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 0, 1)])
@pytest.mark.parametrize("question", HOMES)
def test_three_values_of_one_fact_answer_as_of(lime, question, order):
    values = HOMES[question]
    for place in order:
        note(lime, values[place], f"{2020 + 2 * place}-06-01")
    asked = [first(lime, question, f"{year}-01-01") for year in (2019, 2021, 2023, 2025)]
    assert (asked, first(lime, question)) == ([None, *values], values[2])


def test_the_rest_of_a_note_outlives_its_superseded_sentence(lime):
    note(lime, "I live in Leeds. The oven runs hot.", "2020-06-01")
    note(lime, "I moved to York.", "2022-06-01")
    assert recalled(lime, "A post about the oven") == ["The oven runs hot."]


def test_half_a_sentence_is_still_recalled_for_what_was_not_superseded(lime):
    note(lime, "I live in Leeds and I keep bees on the roof.", "2020-06-01")
    note(lime, "I moved to York.", "2022-06-01")
    bees = "I live in Leeds and I keep bees on the roof."
    assert recalled(lime, "A post about bees") == ["I moved to York.", bees]


def test_a_private_change_does_not_leave_as_a_remark_on_what_it_replaced(lime, server):
    add_provider(lime, server)
    note(lime, "I live in Leeds.", "2020-06-01")
    privacy.set_private(lime, note(lime, "I moved to York.", "2022-03-07").id, True)
    assert "2022" not in sent(brief_for(lime, "A post about when I used to live in Leeds"))


def test_a_ruling_outlasts_a_new_title_and_new_punctuation(lime):
    earlier, later = "I live in Leeds.", "I live in York."
    old, new = note(lime, earlier, "2020-06-01"), note(lime, later, "2022-06-01")
    queue.accept(
        lime, waiting_contradictions(lime, "personal")[0].id, Acceptance(keep=Ruling.LATER)
    )
    for source, text in ((new, later), (old, earlier)):
        library.edit(lime, replace(source, title="Retitled"), text.replace(".", "!"))
        assert [bool(c.version.ended) for c in item_history.history(lime, old.id)] == [True, False]


def test_a_year_in_the_question_is_answered_as_of_then(lime):
    for year, text in zip((2020, 2022, 2024), HOMES["Where do I live?"], strict=True):
        note(lime, text, f"{year}-06-01")
    asked = [first(lime, f"Where did I live in {year}?") for year in (2021, 2023)]
    assert asked == ["I live in Leeds.", "I moved to York."]


def test_a_history_has_every_version_on_both_timelines(lime):
    old = note(lime, "I live in Leeds.", "2020-06-01")
    note(lime, "I'm based in Leeds.", "2021-06-01")
    note(lime, "I moved to York last month.", "2022-06-10")
    chapters = item_history.history(lime, old.id)
    assert [(c.version.ended and c.version.ended.date(), c.support) for c in chapters] == [
        (date(2022, 5, 31), 2),
        (date(2022, 5, 31), 2),
        (None, 1),
    ]
    assert {chapter.version.fact.learned.date() for chapter in chapters} == {lime.clock().date()}
    assert first(lime, "where I live", "2022-06-05") == "I moved to York last month."


def test_a_brief_has_what_holds_now_unless_it_asks_about_the_past(lime):
    note(lime, "I live in Leeds.", "2020-06-01")
    change = note(lime, "I moved to York.", "2022-06-01")
    assert recalled(lime, "A post about where I live") == ["I moved to York."]
    past = sent(brief_for(lime, "A post about when I used to live in Leeds"))
    assert "2020-06-01; some of it no longer holds" in past
    assert "I moved to York." in past
    library.flag(lime, change.id, "disabled", True)
    assert recalled(lime, "A post about where I live") == []
    library.forget(lime, change.id)
    assert recalled(lime, "A post about where I live") == ["I live in Leeds."]


@pytest.mark.parametrize(
    "fields",
    [
        {"whose": "ai"},
        {"whose": "reference"},
        {"speaker": "Ann"},
        {"whose": "mine", "kind": Kind.STORY},
    ],
)
def test_nobody_elses_words_change_the_writers_facts(lime, fields):
    old = note(lime, "I live in Leeds.", "2020-06-01")
    note(lime, "I moved to York.", "2022-06-01", **fields)
    assert [chapter.version.ended for chapter in item_history.history(lime, old.id)] == [None]
    assert waiting_contradictions(lime, "personal") == []


@pytest.mark.parametrize(
    ("verdict", "standing"),
    [(Ruling.LATER, ["York"]), (Ruling.EARLIER, ["Leeds"]), (Ruling.BOTH, ["Leeds", "York"])],
)
def test_a_ruling_decides_a_conflict_outlasts_a_rebuild_and_can_be_undone(lime, verdict, standing):
    def homes():
        return sorted(text[10:-1] for text in recalled(lime, "A post about where I live"))

    note(lime, "I live in Leeds.", "2020-06-01")
    note(lime, "I live in York.", "2022-06-01")
    (conflict,) = waiting_contradictions(lime, "personal")
    assert (conflict.earlier.words, conflict.later.words) == ("I live in Leeds.", "I live in York.")
    queue.accept(lime, conflict.id, Acceptance(keep=verdict))
    rebuilding.rebuild(lime, everything=True)
    assert (homes(), waiting_contradictions(lime, "personal")) == (standing, [])
    queue.undo(lime, conflict.id)
    assert (homes(), [c.id for c in waiting_contradictions(lime, "personal")]) == (
        ["Leeds", "York"],
        [conflict.id],
    )


@pytest.mark.parametrize(
    ("text", "query"), [("The oven broke last week.", "oven"), ("上周烤箱坏了。", "烤箱")]
)
def test_last_week_in_a_note_from_2023_is_in_2023(lime, text, query):
    note(lime, text, "2023-06-07")
    assert first(lime, query, since=date(2023, 5, 29), until=date(2023, 5, 31)) == text
    assert first(lime, query, since=lime.clock().date() - timedelta(14)) is None
    assert [month.first for month in item_history.timeline(lime, "personal")] == [date(2023, 5, 1)]


def test_a_date_in_the_question_picks_among_equals(lime):
    for day in ("2022-03-04", "2023-05-08", "2024-07-01"):
        note(lime, f"Baked rye, batch {day[:4]}x.", day)
    assert first(lime, "What rye did I bake in May 2023?") == "Baked rye, batch 2023x."
    assert first(lime, "2022年3月") == "Baked rye, batch 2022x."


def test_filters_by_kind_and_lens(lime):
    texts = ("I love rye.", "The rye sank and I was devastated.", "Gran baked rye.")
    for text in texts:
        save(lime, text)
    assert first(lime, "rye", natures=frozenset([Nature.FACT])) == texts[0]
    assert [first(lime, "rye", lens=lens) for lens in (Lens.FEELING, Lens.BOND)] == list(texts[1:])


def test_a_narrative_strings_a_months_feelings_together_until_one_is_forgotten(lime):
    told = [
        "I was so anxious about the lease.",
        "I cried in the van.",
        "We opened, and I was thrilled.",
    ]
    notes = [
        note(lime, text, f"2024-03-{day}") for text, day in zip(told, (10, 12, 28), strict=True)
    ]
    note(lime, "Bought flour.", "2024-03-15")
    (month,) = item_history.timeline(lime, "personal")
    assert (month.narrative.arc, [m.words for m in month.narrative.moments]) == ("lifting", told)
    assert [moment.hit.source for moment in month.narrative.moments] == notes
    library.forget(lime, notes[0].id)
    assert item_history.timeline(lime, "personal")[0].narrative is None


def test_age_cools_a_memory_but_never_hides_it_and_spares_the_pinned_and_the_felt(lime):
    texts = [
        "The mixer is in the shed.",
        "The mixer broke and I was devastated.",
        "The mixer takes ten kilos.",
    ]
    *_, pinned = (save(lime, text) for text in texts)
    library.flag(lime, pinned.id, "pinned", True)
    then = lime.clock() + timedelta(3650)
    later = replace(lime, clock=lambda: then)
    tiers = {i.text: i.grounds.tier for i in brief_for(later, "A post about the mixer").evidence}
    assert tiers == dict(zip(texts, ("archived", "warm", "hot"), strict=True))
    assert len(searching.search(later, "personal", "mixer")) == 3
