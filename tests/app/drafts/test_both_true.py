"""Two notes of which the writer has ruled that both hold, in one brief."""

import pytest

from lime_desktop.app.inbox import queue
from lime_desktop.app.library import item_history, library
from lime_desktop.core.clock import parse_moment
from support.writer import add_provider, save, write


@pytest.mark.parametrize(
    ("old", "new", "asked", "remark"),
    [
        ("I work at Acme.", "I now work at Globex.", "A post about where I work", "of {} are both"),
        ("我在青禾工作。", "我现在在远山工作。", "写一写我的工作", "与 {} 的那条现在都成立"),
    ],
)
def test_each_says_that_the_other_holds_too_but_only_if_both_are_sent(
    lime, server, old, new, asked, remark
):
    def remarks():
        write(lime, asked)
        sent = server.received[-1].text
        return [sent.count(remark.format(day)) for day in ("2020-06-01", "2022-06-01")]

    add_provider(lime, server)
    earlier = save(lime, old, at=parse_moment("2020-06-01"))
    later = save(lime, new, at=parse_moment("2022-06-01"))
    assert remarks() == [0, 0]
    (change,) = (one.change for one in item_history.history(lime, earlier.id) if one.change)
    queue.decline(lime, change.id)
    assert remarks() == [1, 1]
    library.flag(lime, later.id, "private", True)
    assert remarks() == [0, 0]
    assert old in server.received[-1].text
