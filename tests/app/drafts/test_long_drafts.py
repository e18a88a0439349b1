"""Long drafts: what an edit stores, who wrote what after it, and the limit."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lime_desktop.app.drafts import drafts
from lime_desktop.app.drafts.open_draft import MOST_CHARACTERS, OpenDraft
from lime_desktop.core.errors import LimeError
from lime_desktop.drafts.authorship import Author, Authored, Change, attribute, compare
from lime_desktop.text.differences import shared_runs


def prose(sentences, seed=0, letters="abcdefghij", space=" "):
    chance = random.Random(seed)
    words = ["".join(chance.choices(letters, k=chance.randint(2, 6))) for _ in range(300)]
    return " ".join(space.join(chance.choices(words, k=12)) + "." for _ in range(sentences))


LONG = prose(2000)
TEXTS = [LONG[:40_000], prose(500, 1, "面包酵母水盐火炉", ""), "The same again. " * 2000]


def stored(lime):
    with lime.vault.read() as db:
        sums = (
            "sum(length(text)) FROM version_chunks",
            "sum(length(text || chunks)) FROM versions",
        )
        return sum(db.value(f"SELECT {one}") or 0 for one in sums)


def test_a_small_edit_stores_little_and_every_version_opens_whole(lime):
    draft_id, texts = drafts.start(lime, "personal", LONG).draft.id, [LONG]
    for number in range(5):
        before, at = stored(lime), 20_000 * (number + 1)
        texts.append(f"{number} {texts[-1][:at]}新{texts[-1][at:]} {number}")
        OpenDraft.load(lime, draft_id).save(texts[-1])
        assert stored(lime) - before < len(LONG) / 8
    assert [v.content.text for v in drafts.versions(lime, draft_id)] == texts[::-1]


def test_a_run_of_edits_leaves_no_unused_chunk_and_deleting_the_draft_leaves_none(lime):
    draft = OpenDraft.new(lime, "personal")
    for number in range(8):
        draft.save(f"{LONG} {number}")
    assert stored(lime) < len(LONG) * 1.03
    drafts.delete(lime, draft.draft.id)
    assert stored(lime) == 0


def test_a_version_that_has_lost_a_chunk_still_opens_and_teaches_no_voice(lime):
    draft_id = drafts.start(lime, "personal", LONG).draft.id
    with lime.vault.write() as db:
        db.run("DELETE FROM version_chunks WHERE rowid = 2")
    content = OpenDraft.load(lime, draft_id).content
    assert content.text.endswith(LONG[-50_000:])
    assert content.authors == "m" * len(content.text)


def test_a_draft_past_the_limit_is_refused_and_stays_as_it_was(lime):
    draft = drafts.start(lime, "personal", "Short.")
    for grow in (draft.save, lambda text: drafts.start(lime, "personal", text)):
        with pytest.raises(LimeError, match="2,000,001") as refused:
            grow("a" * (MOST_CHARACTERS + 1))
        assert refused.value.code == "draft_too_long"
    assert OpenDraft.load(lime, draft.draft.id).text == "Short."


@settings(max_examples=40, deadline=None)
@given(
    st.sampled_from(TEXTS),
    st.lists(
        st.tuples(st.floats(0, 1), st.integers(0, 300), st.sampled_from(["", " X ", "\n新"])),
        max_size=8,
    ),
)
def test_a_comparison_of_long_texts_accounts_for_both_and_keeps_what_was_not_touched(old, edits):
    new = old
    for share, cut, added in edits:
        at = int(share * len(new))
        new = new[:at] + added + new[at + cut :]
    parts = compare(Authored.by(Author.MODEL, old), Authored.by(Author.MODEL, new))
    assert "".join(text for change, _, text in parts if change is not Change.ADDED) == old
    assert "".join(text for change, _, text in parts if change is not Change.REMOVED) == new
    runs = list(shared_runs(old, new))
    assert all(old[slice(*was)] == new[slice(*now)] for was, now in runs)
    assert sum(end - start for _, (start, end) in runs) >= len(new) - 400 * len(edits)


def test_a_model_s_words_stay_its_own_when_half_is_moved_or_a_word_is_replaced_throughout():
    history, middle = [Authored.by(Author.MODEL, LONG)], LONG.index(". ", len(LONG) // 2) + 2
    moved = attribute(f"{LONG[middle:]} Mine, all mine. {LONG[:middle]}", history)
    assert (
        "".join(t for a, t in moved.spans() if a is Author.WRITER).strip(". ") == "Mine, all mine"
    )
    replaced = attribute(LONG.replace(". ", " XYZ. "), history)
    assert {t.strip(". ") for a, t in replaced.spans() if a is Author.WRITER} == {"XYZ"}
