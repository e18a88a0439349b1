"""What code is sure of, and what it leaves to a model."""

from datetime import date

import pytest

from lime_desktop.claims.comparison import edges_between, stated_in
from lime_desktop.claims.remarks import OpenQuestion, PassingState, remarks_in
from lime_desktop.memory.store.statements import Edge


@pytest.mark.parametrize(
    ("earlier", "later", "edge"),
    [
        ("I live in Leeds.", "I moved to York.", Edge.SUPERSEDES),
        ("I live in York.", "I moved to New York.", Edge.SUPERSEDES),
        ("I work at Acme.", "I left Acme and now work at Globex.", Edge.SUPERSEDES),
        ("I love jazz.", "I don't like jazz anymore.", Edge.SUPERSEDES),
        ("I love jazz.", "I used to love jazz.", Edge.SUPERSEDES),
        ("I drink coffee.", "I gave up coffee.", Edge.SUPERSEDES),
        ("My class costs £45.", "My class is now £55.", Edge.SUPERSEDES),
        ("我喜欢喝咖啡。", "我不再喜欢咖啡了。", Edge.SUPERSEDES),
        ("我住在太原。", "我搬到了成都。", Edge.SUPERSEDES),
        ("我在青禾中学上班。", "我跳槽到了明川学校。", Edge.SUPERSEDES),
        ("I live in Leeds.", "I live in York.", Edge.CONTRADICTS),
        ("I love jazz.", "I hate jazz.", Edge.CONTRADICTS),
        ("My favourite colour is blue.", "Green is my favourite colour.", Edge.CONTRADICTS),
        ("I prefer Go.", "I settled on Python.", Edge.CONTRADICTS),
        ("I prefer poems to novels.", "I prefer novels to poems.", Edge.CONTRADICTS),
        ("I believe that rest is work.", "I believe that rest is not work.", Edge.CONTRADICTS),
        ("质量比数量重要。", "数量比质量重要。", Edge.CONTRADICTS),
        ("我相信努力有回报。", "我不相信努力有回报。", Edge.CONTRADICTS),
        ("我家的猫叫汤圆。", "我家的猫叫年糕。", Edge.CONTRADICTS),
        ("I live in Leeds.", "I'm based in Leeds.", Edge.SAME_AS),
    ],
)
def test_only_a_stated_change_supersedes(earlier, later, edge):
    assert edges_between(later, earlier) == {edge}


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("I love jazz.", "I love bluegrass."),
        ("I love coffee.", "I no longer like cold coffee."),
        ("I love coffee.", "I used to love coffee, and I still do."),
        ("I love writing.", "I hate writing invoices."),
        ("I always bake with rye.", "I always bake with spelt."),
        ("I always swim on Monday.", "I never swim on Friday."),
        ("I prefer Go for services.", "I prefer Python for scripts."),
        ("I prefer tea to coffee.", "I prefer coffee to cola."),
        ("I prefer rye bread to oat bread.", "I like oat bread more than rye."),
        ("My favourite film is Alien.", "My favourite band is Low."),
        ("I live in Leeds.", "I moved to Xero for the accounts."),
        ("I live in Leeds.", "I'm now based in Paris until Friday."),
        ("I live in Leeds.", "My sister moved to York."),
        ("I live in Leeds.", "In the novel, I moved to Paris."),
        ("I live in Leeds.", "If I moved to York, I'd cycle."),
        ("I live in Leeds.", 'Ann wrote, "I live in York."'),
        ("I live in Leeds.", "Do I live in York?"),
        ("I always work alone.", "Maybe I should work alone."),
        ("我喜欢龙井。", "我也喜欢普洱。"),
        ("我住在北京。", "今天搬到了新工位。"),
        ("我住在北京。", "小王辞职了，搬到了上海。"),
        ("我住在北京。", "表姐劝我搬去上海。"),
        ("我在腾讯工作。", "我现在在高铁上工作。"),
    ],
)
def test_what_may_be_so_together_is_neither_a_conflict_nor_a_repeat(earlier, later):
    assert stated_in(earlier)
    assert edges_between(later, earlier, cosine=0.8) <= {None, Edge.ABOUT}


def test_a_change_takes_the_date_beside_it():
    (said,) = stated_in("I moved to Bath in 1995 after living in Leeds since 1990.")
    assert said.since.year == 1995


@pytest.mark.parametrize(
    ("text", "sort", "until"),
    [
        ("This week I am on the tax return.", PassingState, date(2026, 3, 8)),
        ("这个月在准备考试。", PassingState, date(2026, 3, 31)),
        ("Why do I write at all?", OpenQuestion, None),
        ("How are you getting on?", None, None),
        ("Bought stamps this week.", None, None),
    ],
)
def test_passing_states_and_open_questions(text, sort, until):
    found = [(type(r), getattr(r, "until", None)) for r in remarks_in(text, text, date(2026, 3, 4))]
    assert found == ([(sort, until)] if sort else [])
