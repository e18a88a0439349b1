"""What talk, a change and an editor's read are sent, and what is kept of their replies."""

import pytest

from lime_desktop.app.drafts import attaching, channel_versions, conversation, drafts
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.preparation import prepare
from lime_desktop.app.drafts.request import Ask, selection_of
from lime_desktop.app.library import library, privacy
from lime_desktop.app.models import consent, spending
from lime_desktop.app.voice import voice
from lime_desktop.brief.values import Role, draft_switch
from lime_desktop.core.vocabulary import Action, Kind, Mode
from lime_desktop.drafts.attachment_store import Use
from lime_desktop.text.measure import estimate_tokens
from support.provider import Turn
from support.writer import add_provider, every_stored_value, fails, save, save_pieces, write

PAGE = "# Rye\n\n## Monday\n\nThe rye was late.\n\n## Tuesday\n\nThe van broke. We walked."


@pytest.fixture
def provider(lime, server):
    return add_provider(lime, server)


@pytest.fixture
def draft(lime, provider):
    return drafts.start(lime, "personal", PAGE)


@pytest.fixture
def say(lime, server, draft):
    """Makes a request that gets this reply, and gives what was sent."""

    def say(request, reply="Fine.", action=Action.TALK, on=draft, **options):
        server.script = [Turn(reply)]
        write(lime, request, on, action=action, suggest=True, **options)
        return server.received[-1].text

    return say


def test_talk_sees_the_page_the_notes_attachments_voice_and_memory_and_changes_nothing(
    lime, draft, say
):
    save_pieces(lime)
    voice.add_rule(lime, "personal", "Never mention Vermeer")
    save(lime, "The mill at Otley delivers on Fridays.")
    attaching.attach(lime, draft, [save(lime, "Flour costs nine pounds.", "reference").id])
    drafts.set_notes(draft, "the gearbox, not the battery")
    sent = say("Should I bring in the mill at Otley?", "# A whole new text")
    wanted = ("The van broke", "gearbox", "nine pounds", "Vermeer", "I eat the spelt", "on Fridays")
    assert [part for part in wanted if part not in sent] == []
    again = OpenDraft.load(lime, draft.draft.id)
    assert (again.text, again.waiting, again.draft.kind) == (PAGE, (), None)
    assert [shown.reply.text for shown in conversation.turns(lime, again)] == ["# A whole new text"]
    assert [entry.draft_id for entry in spending.sent(lime)] == [draft.draft.id]


@pytest.mark.parametrize("action", [Action.TALK, Action.READ, Action.TIGHTEN])
def test_promise_1_no_side_request_leaves_without_consent(lime, server, provider, draft, action):
    consent.revoke(lime, provider)
    with fails("consent_needed"):
        write(lime, "Well?", draft, action=action, suggest=True, provider="Bakery")
    assert server.connections == 0


def test_a_long_conversation_stays_within_its_budget_and_keeps_its_end(lime, draft, say):
    for number in range(40):
        say(f"Question {number}?", f"Answer {number}. " + "It goes on for a while. " * 60)
    brief = prepare(lime, draft, Ask("And so?", Action.TALK)).brief
    turns = "".join(line.sent for line in brief.lines if line.influence.role is Role.CONVERSATION)
    assert 1000 < estimate_tokens(turns) <= 1900
    assert ("Question 39?" in turns, "Answer 39." in turns, "Question 0?" in turns) == (
        True,
        True,
        False,
    )


def test_a_one_off_request_is_not_sent_again_but_a_standing_instruction_is(draft, say):
    draft.amend(instructions="The reader is a manager")
    say("Here is the idea. Don't write it yet", "The middle sags.")
    first = say("Mend that", PAGE.replace("late", "early"), Action.REVISE)
    drafts.decide(draft, [], accept=True)
    later = say("Warmer", PAGE, Action.REVISE)
    assert "Don't write it yet" in first
    assert ("Don't write it yet" in later, "Mend that" in later) == (False, False)
    assert all("The middle sags." in sent and "is a manager" in sent for sent in (first, later))


def test_the_first_request_goes_no_more_once_its_draft_is_undone(lime, provider, say):
    undone = OpenDraft.new(lime, "personal")
    say("A post on Vermeer", "He painted milk.", Action.DRAFT, undone)
    assert "Vermeer" in say("Warmer", "He painted warm milk.", Action.REVISE, undone)
    undone.save("")
    undone.save("Something of my own.")
    assert "Vermeer" not in say("Warmer", "Something warm of my own.", Action.REVISE, undone)


def test_a_selection_is_sent_with_the_outline_the_notes_and_the_text_around_it(lime, draft):
    drafts.set_notes(draft, "the gearbox")
    ask = Ask("Say why", Action.ASK, selection=selection_of(PAGE, "The van broke."), suggest=True)
    sent = prepare(lime, draft, ask).request.messages[-1].content
    assert "<outline>\n# Rye\n## Monday\n## Tuesday\n</outline>" in sent
    assert all(part in sent for part in ("the gearbox", "The rye was late.", "<after>\nWe walked."))
    with fails("passage_not_found"):
        selection_of(PAGE, "The bus broke.")


def test_a_section_is_written_under_an_empty_heading_and_suggested_over_text(lime, provider, say):
    outline = drafts.start(lime, "personal", "## One\n## Two\n\n- my own point")
    say("", "## One\n\nFirst words.", Action.SECTION, outline, selection=(0, 0))
    assert outline.text == "## One\n\nFirst words.\n## Two\n\n- my own point"
    say("", "Second words.", Action.SECTION, outline, selection=(len(outline.text),) * 2)
    assert outline.text.endswith("- my own point")
    assert [one.after for one in outline.waiting] == ["Second words."]


@pytest.mark.parametrize("withdrawal", ["off", "forget", "muted"])
def test_promise_4_a_reply_goes_no_more_once_what_it_drew_on_is_withdrawn(
    lime, draft, say, withdrawal
):
    note = save(lime, "The starter is called Gerald.")
    say("What is the starter called?", "It answers to Gerald.<cite>1</cite>")
    say("Is that a good name?", "Gerald suits it.")
    assert "Gerald suits it" in say("Thanks")
    if withdrawal == "forget":
        library.forget(lime, note.id)
        assert b"Gerald" not in every_stored_value(lime)
    else:
        name = note.id if withdrawal == "off" else draft_switch(Role.CONVERSATION, draft.draft.id)
        voice.switch(lime, "personal", name, on=False)
    assert "Gerald" not in say("And now?")


def test_a_question_with_no_answer_in_the_library_gets_no_passages_and_no_sources(lime, draft, say):
    save_pieces(lime)
    assert "<note" not in say("What have I written about submarines?", "Nothing.<cite>3</cite>")
    assert conversation.turns(lime, draft)[0].cited == ()


def test_premium_reads_its_best_take_and_sends_nothing_new_but_the_draft(lime, server, provider):
    save_pieces(lime)
    read = '<point kind="support"><quote>was late</quote>Who says?</point>'
    server.script = [*[Turn("The rye was late.")] * 3, Turn(read)]
    draft = OpenDraft.new(lime, "personal")
    outcome = write(lime, "A post on rye", draft, mode=Mode.PREMIUM)
    assert outcome.prepared.is_read_afterwards
    assert all(i.text in server.received[3].text for i in outcome.prepared.brief.evidence)
    (note,) = conversation.turns(lime, draft)[-1].read.notes
    assert (note.quote, note.text, draft.text) == ("was late", "Who says?", "The rye was late.")
    assert len(drafts.candidates(lime, draft.draft.id)) == 3


def test_an_attachment_for_its_shape_supports_no_fact(lime, draft, say):
    model = save(lime, "Acme opened in 1987.", "reference")
    attaching.attach(lime, draft, [model.id], Use.SHAPE)
    assert "take no fact" in say("Ideas?")
    attaching.detach(lime, draft, [model.id])
    assert "1987" not in say("More?")


def test_a_version_is_linked_leaves_its_original_alone_and_shares_its_privacy(lime, draft, say):
    fact = save(lime, "The van is a 1994 Transit.")
    attaching.attach(lime, draft, [fact.id])
    say("Name the van", PAGE, Action.REVISE)
    version = channel_versions.start(lime, draft, "xiaohongshu")
    sent = say(version.draft.goal, "面包迟到了", Action.DRAFT, version)
    assert ("The van broke." in sent, "小红书" in sent) == (True, True)
    stored = OpenDraft.load(lime, version.draft.id).draft
    assert (stored.original_id, stored.kind) == (draft.draft.id, Kind.XIAOHONGSHU)
    assert OpenDraft.load(lime, draft.draft.id).text == PAGE
    privacy.set_private(lime, fact.id, True)
    assert OpenDraft.load(lime, version.draft.id).draft.private
    drafts.delete(lime, draft.draft.id)
    assert OpenDraft.load(lime, version.draft.id).text == "面包迟到了"
    assert b"We walked" not in every_stored_value(lime)


def test_the_local_model_talks_and_suggests_without_touching_the_page(lime, model_folder):
    draft = drafts.start(lime, "personal", PAGE)
    assert write(lime, "Is the ending clear?", draft, action=Action.TALK).turn.reply
    write(lime, "", draft, action=Action.PROOFREAD, suggest=True)
    assert OpenDraft.load(lime, draft.draft.id).text == PAGE
