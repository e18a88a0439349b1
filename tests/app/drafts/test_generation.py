from contextlib import ExitStack
from dataclasses import replace
from datetime import timedelta
from threading import Event

import psutil
import pytest

from lime_desktop.app.drafts import drafts, generation
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.request import Ask
from lime_desktop.app.library import library
from lime_desktop.brief.values import Verdict
from lime_desktop.core.vocabulary import Action, Mode
from lime_desktop.drafts.authorship import Author
from lime_desktop.inference.model_folder import ModelFolder
from lime_desktop.inference.request import Ending
from support.writer import ATTEMPTS, fails, full_disk, save, save_pieces, sent

STORY = Ask("Write a long story about a lighthouse keeper")
BEFORE, PASSAGE, AFTER = (
    "First 😀 line.\n\n",
    "I used to fight the cold kitchen every day.",
    " Last\u00a0line.",
)


@pytest.fixture
def draft(lime):
    return OpenDraft.new(lime, "personal")


def stored(lime, draft):
    return OpenDraft.load(lime, draft.draft.id)


def after_pieces(count, act):
    pieces = []

    def listen(event):
        if isinstance(event, str):
            pieces.append(event)
            if len(pieces) == count:
                act()

    return listen


def with_writer(lime, tmp_path, **changes):
    """The same Lime, believing something else about its model."""
    card, folder = lime.models.folder.find("compact"), ModelFolder(tmp_path / "other")
    folder.put(replace(card, **{"file": str(lime.places.models / card.file)} | changes))
    lime.models.folder = folder


def test_what_streams_is_what_is_stored_with_its_exact_brief(lime, draft, model_folder):
    save_pieces(lime)
    heard = []
    outcome = generation.write(lime, draft, Ask("Write a post about frost"), heard.append)
    assert stored(lime, draft).head.complete == (outcome.ending is Ending.DONE)
    assert "".join(heard[1:]) == outcome.answer == stored(lime, draft).text
    assert drafts.last_brief(lime, draft.draft.id).messages == heard[0].request.messages


@pytest.mark.parametrize("action", [Action.LIKE_ME, Action.SHORTER, Action.LONGER, Action.ASK])
def test_a_rewrite_changes_nothing_else(lime, draft, model_folder, action):
    draft.save(BEFORE + PASSAGE + AFTER)
    selection = (len(BEFORE) - 1, len(BEFORE + PASSAGE) + 1)  # With a little white space.
    request = "Make it cheerful" if action is Action.ASK else ""
    ask = Ask(request, action, selection=selection)
    outcomes = (generation.write(lime, draft, ask) for _ in range(ATTEMPTS))
    outcome = next(outcome for outcome in outcomes if outcome.complete)
    content = stored(lime, draft).content
    assert content.text == BEFORE + outcome.answer + AFTER
    assert not (content[: len(BEFORE)] + content[-len(AFTER) :]).words_by(Author.MODEL)


@pytest.mark.parametrize(
    ("start", "joint"), [("It was cold.", "\n\n"), ("It was so cold that", " ")]
)
def test_continue_adds_to_the_end(lime, draft, model_folder, start, joint):
    draft.save(start)
    cancel = Event()
    generation.write(lime, draft, Ask(action=Action.CONTINUE), after_pieces(5, cancel.set), cancel)
    text = stored(lime, draft).text
    assert text.startswith(start + joint)
    assert text.removeprefix(start + joint)[0].strip()


def test_a_follow_up_sees_the_draft_and_the_first_request(lime, draft, model_folder):
    first = generation.write(lime, draft, Ask("An email to the mill in 20 words"))
    second = generation.write(lime, draft, Ask("Mention the newsletter", Action.REVISE))
    assert first.answer in sent(second.prepared.brief)
    assert "to the mill" in sent(second.prepared.brief)
    assert second.prepared.brief.kind == "email"
    asked = dict.fromkeys(version.request for version in drafts.versions(lime, draft.draft.id))
    assert list(asked) == ["Mention the newsletter", "An email to the mill in 20 words"]


def test_a_killed_worker_costs_only_a_message(lime, draft, model_folder):
    def kill():
        psutil.Process(lime.models.writer.pid).kill()

    outcome = generation.write(lime, draft, STORY, after_pieces(10, kill))
    assert (outcome.ending, outcome.trouble.code) == (Ending.FAILED, "worker_died")
    kept = stored(lime, draft)
    assert (kept.text, kept.head.complete) == (outcome.answer, False)
    cancel = Event()
    more = generation.write(
        lime, draft, Ask(action=Action.CONTINUE), after_pieces(3, cancel.set), cancel
    )
    assert draft.text == outcome.answer + more.answer != outcome.answer


def test_an_unfinished_rewrite_gives_the_text_back(lime, draft, model_folder):
    draft.save(PASSAGE)
    cancel = Event()
    outcome = generation.write(
        lime, draft, replace(STORY, action=Action.REVISE), after_pieces(2, cancel.set), cancel
    )
    assert outcome.reverted
    assert [v.content.text for v in drafts.versions(lime, draft.draft.id)] == [
        PASSAGE,
        outcome.answer,
        PASSAGE,
    ]
    assert not stored(lime, draft).content.words_by(Author.MODEL)


@pytest.mark.parametrize("card_knows", [True, False])
def test_a_truncated_model_costs_only_a_message(lime, draft, model_folder, tmp_path, card_knows):
    cut = tmp_path / "cut.gguf"
    cut.write_bytes((model_folder / "compact.gguf").read_bytes()[:50_000_000])
    with_writer(lime, tmp_path, file=str(cut), **({} if card_knows else {"size": 50_000_000}))
    with fails("model_damaged"):
        generation.write(lime, draft, STORY)
    assert drafts.recent(lime, "personal") == []


def test_the_brief_is_prepared_again_when_the_model_counts_it_longer(
    lime, draft, model_folder, tmp_path
):
    with_writer(lime, tmp_path, wide_rate=0.3)
    source, cancel, heard = save(lime, "🦩🪼 " * 9000), Event(), []

    def listen(event):
        heard.append(event)
        if len(heard) == 2:
            cancel.set()

    generation.write(lime, draft, replace(STORY, given=(source.id,)), listen, cancel)
    assert len(sent(heard[1].brief)) < len(sent(heard[0].brief))


def test_a_small_context_drops_samples_and_still_drafts(lime, draft, model_folder, tmp_path):
    for n in range(5):
        save(lime, " ".join(f"I walked road{n}x{i} and liked it." for i in range(90)), "mine")
    with_writer(lime, tmp_path, context=1024)
    outcome = generation.write(lime, draft, Ask("Write a post about frost", mode=Mode.PREMIUM))
    assert outcome.answer
    assert Verdict.NO_ROOM in {i.verdict for i in outcome.prepared.brief.influences}


def test_a_disk_that_fills_mid_draft_loses_neither_words_nor_authors(lime, draft, model_folder):
    cancel = Event()
    with ExitStack() as disk:
        fill = after_pieces(3, lambda: (disk.enter_context(full_disk()), cancel.set()))
        outcome = generation.write(lime, draft, STORY, fill, cancel)
    assert "disk" in str(outcome.trouble)
    assert (draft.text, draft.is_saved) == (outcome.answer, False)
    draft.save(draft.text + "\n\nMine.")
    assert [author for author, _ in stored(lime, draft).content.spans()] == [
        Author.MODEL,
        Author.WRITER,
    ]


def test_clear_errors_before_anything_is_stored(lime, draft):
    with fails("empty_task"):
        generation.write(lime, draft, Ask(" \n"))
    with fails("nothing_to_rework"):
        generation.write(lime, draft, Ask(action=Action.SHORTER))
    with fails("no_writer"):
        generation.write(lime, draft, STORY)
    off = library.flag(lime, save(lime, "Rye").id, "disabled", True)
    with fails("item_switched_off"):
        generation.write(lime, draft, replace(STORY, given=(off.id,)))
    assert drafts.recent(lime, "personal") == []


def texts(lime, draft):
    return [version.content.text for version in drafts.versions(lime, draft.draft.id)]


def test_edits_at_one_sitting_share_a_version_unless_much_is_cut(lime):
    now = [lime.clock()]
    draft = OpenDraft.new(replace(lime, clock=lambda: now[0]), "personal")
    for text in ("One", "One two", "One two three four five", "X"):
        draft.save(text)
    now[0] += timedelta(hours=1)
    draft.save("XY")
    assert texts(lime, draft) == ["XY", "X", "One two three four five"]


def test_pasting_something_longer_over_a_draft_leaves_a_version(lime, draft):
    for text in (PASSAGE, "Something else altogether, and a good deal longer than what was there."):
        draft.save(text)
    assert texts(lime, draft)[1] == PASSAGE


def test_keeping_again_updates_the_item_unless_it_was_edited_in_the_library(lime, draft):
    def keep(text):
        draft.save(text)
        return drafts.keep(lime, draft)

    first, second = keep("One"), keep("One two")
    assert (second.id, library.show(lime, first.id).text) == (first.id, "One two")
    library.edit(lime, second, "Changed in the Library")
    assert keep("One two three").id != first.id


def test_two_doors_editing_one_draft_lose_nothing(lime, draft):
    draft.save("Shared")
    other = stored(lime, draft)
    other.save("Shared, from the command")
    draft.save("Shared, from the window")
    assert texts(lime, draft) == ["Shared, from the window", "Shared, from the command", "Shared"]
