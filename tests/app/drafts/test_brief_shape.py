from dataclasses import replace

import pytest

from lime_desktop.app.drafts import draft_check
from lime_desktop.app.drafts.draft_check import Doubt
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.vault import spaces
from lime_desktop.app.voice import voice
from lime_desktop.brief.gaps import gaps_in
from lime_desktop.brief.values import AUDIENCE_SWITCH
from lime_desktop.core.vocabulary import Action, Mode
from lime_desktop.inference.cloud import ledger
from support.provider import Turn
from support.writer import add_provider, brief_for, save, sent, write


@pytest.fixture(autouse=True)
def capable_model(lime, server):
    add_provider(lime, server)


def test_a_space_s_readers_replace_the_template_s_and_have_a_switch(lime):
    spaces.save(lime, replace(spaces.named(lime, None), audience="Other  bakers"))
    told = sent(brief_for(lime, "An article"))
    assert "- Other bakers\n" in told
    assert "new to the subject" not in told
    assert "bakers" not in sent(brief_for(lime, "An article", spaces.add(lime, "Acme").id))
    voice.switch(lime, "personal", AUDIENCE_SWITCH, on=False)
    told = sent(brief_for(lime, "An article"))
    assert "bakers" not in told
    assert "new to the subject" in told


def test_a_draft_s_readers_come_before_its_space_s_and_last_through_changes(lime, server):
    spaces.save(lime, replace(spaces.named(lime, None), audience="Other bakers"))
    (draft := OpenDraft.new(lime, "personal")).set_audience("My bank manager")
    write(lime, "An article", draft)
    write(lime, "Add a line", OpenDraft.load(lime, draft.draft.id), action=Action.REVISE)
    assert [("bank manager" in r.text, "bakers" in r.text) for r in server.received] == [
        (True, False)
    ] * 2


@pytest.mark.parametrize(
    ("request_", "gap"),
    [("A post", "[Fill in: what is needed]"), ("写一条微博", "[待补：需要什么]")],
)
def test_the_gap_that_the_frame_asks_for_is_marked_until_it_is_filled(lime, server, request_, gap):
    server.script.append(Turn(f"It began {gap}"))
    write(lime, request_, draft := OpenDraft.new(lime, "personal"))
    assert gap in server.received[0].text
    marks = draft_check.review(lime, draft).marks
    assert [(mark.doubt, draft.text[slice(*mark.span)]) for mark in marks] == [(Doubt.GAP, gap)]
    draft.save("It began in a shed")
    assert not draft_check.review(lime, draft).marks


def test_only_marked_gaps_and_masks_are_gaps():
    text = "[smiles] [a link](x) [[Wiki]] [fill in: her name] 【待补：年份】 Ring [a phone number]."
    found = [text[start:end] for start, end in gaps_in(text)]
    assert found == ["[fill in: her name]", "【待补：年份】", "[a phone number]"]


def test_premium_asks_for_three_different_takes_and_sent_has_each_as_it_went(lime, server):
    write(lime, "A post on rye", mode=Mode.PREMIUM)
    first, *others, read = (received.messages for received in server.received)
    assert len({messages[-1] for messages in (first, *others)}) == 3
    assert all(m[0] == first[0] and m[1][1].startswith(first[1][1]) for m in others)
    with lime.vault.read() as db:
        kept = [ledger.sent_texts(db, entry.id) for entry in ledger.entries(db, None, 9)]
    assert {"".join(piece.text for piece in sent_texts) for sent_texts in kept} == {
        "".join(text for _, text in messages) for messages in (first, *others, read)
    }


@pytest.mark.parametrize(
    ("rule", "is_told"), [("No emoji", True), ("No subheadings", False), ("No headings", False)]
)
def test_the_drafter_is_told_of_a_layout_that_most_pieces_have(lime, rule, is_told):
    for topic in ("rye", "spelt", "oats"):
        body = f"I baked {topic} again, and I am not sorry about it. " * 15
        save(lime, f"{body}\n\n## More {topic}\n\n{body.replace('baked', 'sold')}", "mine")
    voice.add_rule(lime, "personal", rule)
    told = sent(brief_for(lime, "An article"))
    assert ("Use subheadings" in told, "Use a list" in told) == (is_told, False)
