"""One queue for every sort of card."""

import pytest

from lime_desktop.app.inbox import queue
from lime_desktop.app.jobs import distilling
from lime_desktop.app.vault import spaces
from support.inbox import fill_inbox, read_a_style_guide, waiting_insights
from support.writer import fails, save


def sorts(cards):
    return tuple(dict.fromkeys(map(type, cards)))


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("answer", [queue.accept, queue.decline])
def test_every_sort_is_found_answered_and_undone_by_its_id(lime, language, answer):
    fill_inbox(lime, language)
    read_a_style_guide(lime)
    before = queue.waiting(lime, "personal")
    assert sorts(before.cards) == queue.SORTS
    for card in before.cards:
        assert queue.find(lime, card.id) == card
        assert {"id", "kind", "text", "scope", "from", "support", "evidence"} <= set(card.as_json())
        answer(lime, card.id)
        assert card.id not in [one.id for one in queue.waiting(lime, "personal").cards]
        queue.undo(lime, card.id)
        assert queue.waiting(lime, "personal") == before


@pytest.mark.parametrize("use", [queue.find, queue.accept, queue.decline, queue.undo])
@pytest.mark.parametrize("card_id", ["", "0123abcd", "o-1", "t-1-2", "c-1-2"])
def test_an_unknown_id_is_refused(lime, use, card_id):
    with fails("no_such_proposal"):
        use(lime, card_id)


def test_a_flood_of_one_sort_hides_no_other_and_stays_in_its_space(lime):
    fill_inbox(lime, offers=30)
    read_a_style_guide(lime)
    waiting = queue.waiting(lime, "personal")
    assert (len(waiting.shown), sorts(waiting.shown)) == (5, queue.SORTS)
    assert waiting.total == len(waiting.cards) > 30
    assert queue.waiting(lime, spaces.add(lime, "Acme").id) == queue.CardQueue()


def test_the_total_counts_cards_that_are_not_listed_yet(lime):
    things = [
        "rye",
        "barley",
        "apples",
        "copper",
        "rivers",
        "chess",
        "maps",
        "owls",
        "kites",
        "tulips",
        "trains",
        "violins",
        "lanterns",
        "glaciers",
        "pottery",
        "sonnets",
        "bridges",
        "comets",
        "otters",
        "cellars",
        "harbours",
        "quilts",
    ]
    for thing in things:
        save(lime, f"I love {thing}.")
    distilling.distil(lime)
    assert len(waiting_insights(lime, "personal")) == 20
    for left in range(len(things), 0, -1):
        waiting = queue.waiting(lime, "personal")
        assert waiting.total == left
        queue.decline(lime, waiting.shown[0].id)
    assert queue.waiting(lime, "personal") == queue.CardQueue()
