"""Rulings made with the released `lime` command, in its vault and in its export."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from lime_desktop.app.inbox import learning, queue
from lime_desktop.app.jobs import rebuilding
from lime_desktop.app.library import item_history, library
from lime_desktop.app.vault.opening import VaultAccess
from lime_desktop.app.voice import insights
from support.inbox import waiting_contradictions
from tests.app.vault.test_space_export import bring

RELEASED = Path(__file__).with_name("released")
RETIRED = {
    "I live in Leeds.",
    "My favourite colour is green.",
    "Sundays are for the allotment. Beans mostly.",
    "修图是我最烦的事。",
    "I prefer Go.",
    "Deadlines are useless.",
    "I believe that mornings matter.",
    "I always write before breakfast.",
}
"""Not "I work at Acme.", nor either side of 质量比数量重要: the writer kept both."""
DEMOTED = RETIRED - {
    "I live in Leeds.",
    "Sundays are for the allotment. Beans mostly.",
    "I believe that mornings matter.",
}
GO_OR_PYTHON = "t-8f9030aff4fbd07a-d4017786aa031ae8"
ALLOTMENT = "c-5e176a8ce5059748c9c2-b3ecddc0247dd221ecb9"


@pytest.fixture(params=["vault", "export"])
def upgraded(request, places, keychain):
    if request.param == "export":
        bring(lime := request.getfixturevalue("lime"), RELEASED / "export.zip")
        yield lime
        return
    shutil.copytree(RELEASED, places.home)
    with closing(VaultAccess(places, keychain).open("only a fixture")) as lime:
        yield lime


def standing(lime):
    learning.refresh(lime, "personal")
    entries = (
        e for item in library.browse(lime, "personal") for e in item_history.history(lime, item.id)
    )
    return (
        {entry.version.quotation for entry in entries if entry.version.successor},
        {one.text for one in insights.every(lime, "personal") if one.demoted},
        [card.earlier.words for card in waiting_contradictions(lime, "personal")],
    )


def test_every_ruling_holds_outlasts_a_rebuild_and_can_be_taken_back(upgraded):
    lime = upgraded
    assert standing(lime) == (RETIRED, DEMOTED, [])
    rebuilding.rebuild(lime, everything=True)
    assert standing(lime) == (RETIRED, DEMOTED, [])

    for card_id in (GO_OR_PYTHON, ALLOTMENT):
        queue.undo(lime, card_id)
    retired, _, asked = standing(lime)
    assert set(asked) == RETIRED - retired
    assert len(asked) == 2
    states = {one.text: one.state for one in insights.every(lime, "personal")}
    assert states["I settled on Python."] == "waiting"

    library.forget(lime, next(i.id for i in library.browse(lime, "personal") if "York" in i.title))
    assert "I live in Leeds." not in standing(lime)[0]
