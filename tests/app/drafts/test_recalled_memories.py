"""What a brief is given of the lattice, and what upkeep makes of it."""

import shutil
from dataclasses import replace
from datetime import timedelta
from threading import Event

import pytest

from lime_desktop.app.drafts import drafts
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.preparation import prepare
from lime_desktop.app.drafts.request import Ask
from lime_desktop.app.inbox import learning, queue
from lime_desktop.app.jobs import consolidating, indexing
from lime_desktop.app.library import item_history, library, privacy, searching
from lime_desktop.app.models import local_models
from lime_desktop.app.vault import developer_panel, health
from lime_desktop.brief.values import Role
from lime_desktop.core.clock import parse_moment
from lime_desktop.core.vocabulary import Action
from lime_desktop.inference.local import LocalModels
from lime_desktop.inference.model_folder import ModelFolder
from lime_desktop.memory.store.statements import Edge
from lime_desktop.taste.proposed_rules import ProposalKind
from lime_desktop.text.measure import estimate_tokens
from support.inbox import waiting_insights, waiting_rules
from support.writer import add_provider, brief_for, every_stored_value, recalled, save, sent, write

WALKS = (
    "An early harbour walk cleared my head.",
    "The harbour walk at dawn cleared my head again.",
    "Nothing cleared my head until the harbour walk.",
)


def found(lime, query):
    return [hit.passage for hit in searching.search(lime, "personal", query)]


def test_an_answer_is_found_by_its_question_and_a_named_speaker_comes_first(lime):
    turns = [
        ("Ann", "What did you call the starter?"),
        ("Bo", "Gerald, after my uncle."),
        ("Ann", "Ha."),
    ]
    for speaker, text in turns:
        save(lime, text, speaker=speaker, thread="1")
    save(lime, "Lovely weather.", speaker="Bo", thread="2")
    assert found(lime, "What is Bo's starter called?")[0] == "Gerald, after my uncle."


def test_memories_keep_to_their_slots_and_tokens_and_two_at_most_are_expanded(lime):
    for number in range(8):
        filler = " ".join(f"Then came batch{number}x{n}, slowly." for n in range(9))
        save(lime, f"The rye starter did trick{number}. {filler}")
    save(lime, "The rye starter did trick0.")
    lines = [
        line
        for line in brief_for(lime, "A post on the rye starter").lines
        if line.influence.grounds
    ]
    assert 2 < len(lines) <= 4
    assert sum(estimate_tokens(line.sent) for line in lines) <= 240
    assert 1 <= sum(line.influence.grounds.expanded for line in lines) <= 2
    assert recalled(lime, "A post on pension law") == []


@pytest.mark.parametrize(
    ("request_", "note"),
    [
        (
            "Write a birthday card for Emma",
            "My niece Emma turns nine in March and is mad about owls.",
        ),
        (
            "Write a short friendly email to a customer about the sourdough class",
            "The sourdough class is on Saturdays.",
        ),
        ("写一条朋友圈介绍咪咪", "我的猫叫咪咪，总趴在键盘上。"),
    ],
)
def test_words_about_the_form_do_not_keep_a_memory_out(lime, request_, note):
    save(lime, note)
    assert recalled(lime, request_) == [note]


def test_a_short_sentence_of_a_switched_off_note_stays_out_when_it_is_repeated(lime):
    library.flag(lime, save(lime, "Dan is in rehab. The oven runs hot.").id, "disabled", True)
    save(lime, "Dan is in rehab. I visit on Sundays.")
    assert recalled(lime, "Dan rehab") == []


def test_tuning_moves_the_gate_and_goes_back(lime):
    save(lime, "The rye starter sulks.")
    request = "A post on the rye starter and ovens"
    for _ in range(12):
        developer_panel.tune(lime, "off-topic")
    assert recalled(lime, request) == []
    developer_panel.tune(lime, None)
    developer_panel.tune(lime, "forgetful")
    assert recalled(lime, "A post on the rye starter") == ["The rye starter sulks."]


def test_why_and_the_replay_are_what_was_sent_less_the_forgotten(lime, server):
    add_provider(lime, server)
    kept, lost = (save(lime, f"My sourdough starter {what}.") for what in ("sulks", "is zorblax"))
    draft = OpenDraft.new(lime, "personal")
    outcomes = [
        write(lime, "A post on my sourdough starter", draft),
        write(lime, "Warmer", draft, action=Action.REVISE),
    ]
    replayed = [record.brief.messages for record in drafts.past_briefs(lime, draft.draft.id)]
    assert replayed == [outcome.prepared.request.messages for outcome in outcomes]
    (use,) = item_history.uses(lime, kept.id)
    why = use.grounds
    assert (why.words, why.primed) == (("sourdough", "starter"), True)
    assert abs(why.score - (why.meaning + why.identity + why.graph + why.time) * why.factor) < 0.01

    (line,) = [
        line.sent for line in outcomes[0].prepared.brief.lines if lost.id in line.influence.sources
    ]
    library.forget(lime, lost.id)
    assert sent(drafts.past_briefs(lime, draft.draft.id)[0].brief) == sent(
        outcomes[0].prepared.brief
    ).replace(line, "")
    assert [(f.cells, f.drafts) for f in developer_panel.upkeep(lime, "personal").forgettings] == [
        (1, 1)
    ]


def test_earlier_changes_are_not_sent_again_and_do_not_keep_a_memory_out(lime, server):
    add_provider(lime, server)
    save(lime, "The stall opens at seven on Saturdays.")
    draft = OpenDraft.new(lime, "personal")
    write(lime, "A post on the stall", draft)
    for change in ("Mention the plaited loaf.", "The stall opens at seven on Saturdays."):
        write(lime, change, draft, action=Action.REVISE)
    brief = prepare(lime, draft, Ask("Say when the stall opens", Action.REVISE)).brief
    assert "plaited" not in sent(brief)
    assert [i.role for i in brief.influences if "opens at seven" in i.text] == [Role.MATERIAL]
    assert sent(brief).count("opens at seven") == 1


def test_continuing_a_long_draft_outlines_what_no_longer_fits(lime):
    draft = OpenDraft.new(lime, "personal")
    draft.save("\n\n".join(f"Chapter {n} begins. " + "It went on. " * 60 for n in range(30)))
    text = sent(prepare(lime, draft, Ask(action=Action.CONTINUE)).brief)
    named = [text.count(f"Chapter {n} begins.") for n in range(30)]
    assert (named[0], named[29], max(named)) == (1, 1, 1)
    assert sum(named[:20]) >= 10


def test_a_paste_that_is_repeated_does_not_drown_the_new_request(lime, server):
    add_provider(lime, server)
    save(lime, "The mixer takes ten kilos.")
    pasted = (
        "Quarterly figures follow: invoices, ledgers, receipts, payroll, audits, taxes and leases."
    )
    draft, again = OpenDraft.new(lime, "personal"), Ask(f"{pasted}\nThe mixer")
    assert prepare(lime, draft, again).brief.evidence == ()
    write(lime, pasted, draft)
    brief = prepare(lime, draft, again).brief
    assert [influence.text for influence in brief.evidence] == ["The mixer takes ten kilos."]
    assert pasted in sent(brief)


def test_memories_of_a_kept_draft_are_associated_for_two_hops_until_that_fades(lime, server):
    add_provider(lime, server)
    one, two, three = (
        save(lime, text) for text in ("Gerald sulks.", "Vans rust.", "Spelt crumbles.")
    )
    for request in ("Gerald sulks, vans rust", "Vans rust, spelt crumbles"):
        for _ in range(5):
            developer_panel.tune(lime, "forgetful")
        draft = OpenDraft.new(lime, "personal")
        write(lime, request, draft)
        learning.learn(lime, draft, kept=True)
    assert [(hit.source, edge) for hit, edge in item_history.related(lime, one.id)] == [
        (two, Edge.ASSOCIATED),
        (three, Edge.ASSOCIATED),
    ]
    assert found(lime, "Gerald")[:2] == ["Gerald sulks.", "Vans rust."]
    then = lime.clock() + timedelta(3 * 365)
    consolidating.consolidate(replace(lime, clock=lambda: then))
    assert item_history.related(lime, one.id) == []


def test_a_pattern_counts_only_once_confirmed_and_goes_with_its_notes(lime):
    notes = [save(lime, text) for text in WALKS]
    (stopped := Event()).set()
    assert consolidating.consolidate(lime, cancel=stopped).cells == 0
    assert [consolidating.consolidate(lime).proposed for _ in range(2)] == [1, 0]
    (pattern,) = (card.insight for card in waiting_insights(lime, "personal"))
    assert (pattern.label, {q.words for q in pattern.quotations}) == ("inferred", set(WALKS))
    assert pattern.text == "I keep coming back to this: harbour walk cleared my head."
    assert pattern.text not in found(lime, "harbour")

    queue.accept(lime, pattern.id)
    assert pattern.text in sent(brief_for(lime, "A post on the harbour"))
    library.flag(lime, notes[0].id, "disabled", True)
    assert pattern.text not in sent(brief_for(lime, "A post on the harbour"))
    privacy.set_private(lime, notes[1].id, True)
    assert library.show(lime, pattern.id).source.private
    library.forget(lime, notes[2].id)
    assert b"coming back" not in every_stored_value(lime)


def test_a_liking_about_writing_is_offered_as_a_rule(lime):
    for text in ("I hate exclamation marks.", "I love jazz.", "I love her long sentences."):
        save(lime, text)
    learning.refresh(lime, "personal")
    (card,) = waiting_rules(lime, "personal")
    assert (card.sort, card.text) == (ProposalKind.NOTED, "I hate exclamation marks.")
    assert "exclamation" not in sent(brief_for(lime, "A post on rye"))
    queue.accept(lime, card.id)
    assert "- I hate exclamation marks." in sent(brief_for(lime, "A post on rye"))


def test_the_real_models_link_distant_notes(lime, model_folder):
    old = save(lime, "Swimming in the cold sea is my happiness.", at=parse_moment("2020-01-01"))
    new = save(lime, "冬天在海里游泳让我很快乐。", at=parse_moment("2024-01-01"))
    indexing.index(lime)
    assert consolidating.consolidate(lime).associated == 1
    assert [(hit.source, edge) for hit, edge in item_history.related(lime, old.id)] == [
        (new, Edge.ASSOCIATED)
    ]


def test_changing_the_embedder_searches_by_words_until_all_is_embedded_again(
    lime, model_folder, tmp_path
):
    (folder := tmp_path / "shelf").mkdir()
    shutil.copy(model_folder / "embedder.json", folder)
    for name in ("embedder.gguf", "another.gguf"):
        (folder / name).write_bytes((model_folder / "embedder.gguf").read_bytes())
    chosen = LocalModels(ModelFolder(folder), lambda: lime.preferences.current.embedder)
    lime = replace(lime, places=replace(lime.places, models=folder), models=chosen)

    def state():
        return (
            health.status(lime, "personal").index,
            len(found(lime, "咖啡")),
            len(found(lime, "coffee")),
        )

    try:
        save(lime, "I love drinking coffee.")
        indexing.index(lime)
        assert state() == ("exact", 1, 1)
        local_models.add(
            lime.places,
            lime.preferences,
            folder / "another.gguf",
            lambda _: None,
            Event(),
            "embedder",
        )
        assert state() == ("words", 0, 1)
        assert (indexing.index(lime), state()) == (1, ("exact", 1, 1))
    finally:
        chosen.close()
