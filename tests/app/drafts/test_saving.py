"""A save never goes over words that it has not seen."""

import pytest

from lime_desktop.app.drafts import drafts
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.library import library
from lime_desktop.core.errors import LimeError
from support.writer import save


def texts(lime, draft):
    return [version.content.text for version in drafts.versions(lime, draft.draft.id)]


@pytest.mark.parametrize(
    ("start", "added"), [("The rye rose.", " Mo came."), ("面发了。", "他来了。")]
)
@pytest.mark.parametrize("opens_late", [False, True])
def test_two_doors_that_edit_the_same_text_both_keep_their_words(lime, start, added, opens_late):
    one = OpenDraft.new(lime, "personal")
    one.save(start)
    other = OpenDraft.load(lime, one.draft.id)
    one.save(start + added)
    other = OpenDraft.load(lime, one.draft.id) if opens_late else other
    other.save(f"{start}!")
    assert texts(lime, one)[:2] == [f"{start}!", start + added]
    one.save(f"{start}{added}?")
    assert texts(lime, one)[:2] == [f"{start}{added}?", f"{start}!"]
    assert one.overtook


def test_one_door_s_sitting_is_still_one_version(lime):
    draft = OpenDraft.new(lime, "personal")
    for text in ("The", "The rye", "The rye rose."):
        draft.save(text)
    assert (texts(lime, draft), draft.overtook) == (["The rye rose."], False)


def test_an_item_that_changed_meanwhile_is_not_saved_over(lime):
    item = save(lime, "The rye rose.")
    library.edit(lime, item, "The rye rose. Mo came.", seen="The rye rose.\n")
    with pytest.raises(LimeError) as raised:
        library.edit(lime, item, "The rye fell.", seen="The rye rose.")
    assert raised.value.code == "edited_elsewhere"
    assert library.show(lime, item.id).text == "The rye rose. Mo came."
