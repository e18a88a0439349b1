"""After drafting: code mends, the dearer modes ask again, and what remains is marked."""

import re
from threading import Event

import pytest

from lime_desktop.app.drafts import draft_check, drafts
from lime_desktop.app.drafts.follow_up_calls import FollowUpStarted
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.models import spending
from lime_desktop.app.voice import voice
from lime_desktop.core.vocabulary import Action, Mode
from lime_desktop.inference.cloud.prices import OwnPrice
from lime_desktop.inference.cloud.spending_caps import Caps
from support.model_drafts import LIKE_THE_BAKER, UNLIKE_THE_BAKER, save_baker
from support.provider import Turn, refusal
from support.writer import PIECES, add_provider, save, save_pieces, write

ASKS = "Why bake rye? The rye was late again, so I sold the spelt."
PLAIN = "The rye was late again, so I sold the spelt."


@pytest.fixture
def draft(lime, server):
    add_provider(lime, server, price=OwnPrice(3, 15))
    return OpenDraft.new(lime, "personal")


def marks(lime, draft):
    review = draft_check.review(lime, draft)
    return [(m.doubt, m.span and review.text[slice(*m.span)]) for m in review.marks]


def test_what_code_cannot_mend_is_marked_and_economy_asks_once(lime, server, draft):
    voice.add_rule(lime, "personal", "No exclamation marks. Don't open with a question.")
    server.script = [Turn('Why rye? It rose! He said "eat!"')]
    assert write(lime, "Rye", draft).answer == draft.text == 'Why rye? It rose. He said "eat!"'
    assert marks(lime, draft) == [("rule", "!"), ("rule", "Why rye?")]
    assert len(server.received) == 1
    assert (
        draft_check.review(lime, draft).adjustment
        == "No exclamation marks. Don’t open with a question."
    )


def test_the_request_a_plain_draft_and_the_writer_s_own_words_are_spared(lime, server, draft):
    voice.add_rule(lime, "personal", "No exclamation marks")
    server.usual = Turn("It rose!")
    assert write(lime, "Rye. Use exclamation marks this time").answer == "It rose!"
    assert write(lime, "Rye", plain=True).answer == "It rose!"
    mine = "I shall shout about my own bread all day!"
    draft.save(f"{mine} It rose.")
    server.script = [Turn(f"{mine} It rose high!"), Turn("So high!")]
    write(lime, "Higher", draft, action=Action.REVISE)
    assert (draft.text, marks(lime, draft)) == (f"{mine} It rose high.", [])
    write(lime, "", draft, action=Action.SHORTER, selection=(len(mine), len(draft.text)))
    assert draft.text == f"{mine} So high."


@pytest.mark.parametrize(
    ("repair", "kept"),
    [
        (Turn(PLAIN), PLAIN),
        (Turn(f"Why not? {PLAIN}"), ASKS),
        (Turn("Here is a poem about the sea."), ASKS),
        (Turn(f"{PLAIN} Then Ann sold 40."), ASKS),
        (Turn(PLAIN, then="drop"), ASKS),
        (refusal(402, "unpaid"), ASKS),
    ],
)
def test_balanced_asks_for_one_repair_and_takes_it_only_if_it_is_one(
    lime, server, draft, repair, kept
):
    voice.add_rule(lime, "personal", "Don't open with a question")
    server.script = [Turn(ASKS), repair]
    outcome = write(lime, "Rye", draft, mode=Mode.BALANCED)
    assert (draft.text, outcome.complete, len(server.received)) == (kept, True, 2)
    first, second = server.received
    assert first.messages[0] == second.messages[0]
    assert ASKS in second.text
    assert spending.content(lime, spending.sent(lime)[0].id) == second.messages
    assert outcome.cost == pytest.approx(sum(entry.cost for entry in spending.sent(lime)))
    server.script = [Turn(PLAIN)]
    write(lime, "Rye", mode=Mode.BALANCED)
    assert len(server.received) == 3


def test_premium_leads_with_the_closest_that_keeps_the_rules_and_keeps_the_others(
    lime, server, draft
):
    save_baker(lime)
    voice.add_rule(lime, "personal", "Don't open with a question")
    texts = [UNLIKE_THE_BAKER, f"Why? {LIKE_THE_BAKER}", LIKE_THE_BAKER]
    server.script = [Turn(text) for text in texts]
    write(lime, "A post about the oven", draft, mode=Mode.PREMIUM)
    assert drafts.candidates(lime, draft.draft.id) == [texts[2], texts[0], texts[1]]
    assert (draft.text, len(server.received)) == (texts[2], 4)  # The last is the read.
    close = draft_check.review(lime, draft).likeness
    drafts.take_candidate(lime, draft, 1)
    far = draft_check.review(lime, draft)
    assert (far.text, far.likeness.score < close.score, far.likeness.band) == (
        texts[0],
        True,
        "unlike",
    )
    assert far.contrasts[0].name == "length"


def test_premium_s_first_take_leads_unless_it_is_unlike_the_writer(lime, server, draft):
    save_baker(lime)
    longer = f"{LIKE_THE_BAKER} Furthermore, the aforementioned considerations remain pertinent."
    for texts in ([longer, LIKE_THE_BAKER], [LIKE_THE_BAKER, longer]):
        server.script = [Turn(text) for text in (*texts, UNLIKE_THE_BAKER)]
        assert write(lime, "A post about the oven", draft, mode=Mode.PREMIUM).answer == texts[0]


def test_a_sign_off_that_the_writer_always_uses_is_no_copy(lime, server, draft):
    closing = "Please let me know if there is anything else that you need."
    lone = "The flour came in three torn sacks, and one was wet through."
    for opening in ("Hello.", "Good morning.", lone):
        save(lime, f"{opening} {closing}", "mine")
    server.script = [Turn(f"{lone} Sorry about that. {closing}")]
    write(lime, "An email", draft)
    assert marks(lime, draft) == [("copied", lone.removesuffix("."))]


def test_stopping_or_a_cap_ends_the_follow_ups_and_keeps_the_draft(lime, server, draft):
    cancel = Event()
    outcome = write(
        lime,
        "Rye",
        draft,
        lambda e: e == FollowUpStarted(2) and cancel.set(),
        cancel,
        mode=Mode.PREMIUM,
    )
    assert (outcome.complete, outcome.others, len(server.received)) == (True, (), 1)
    spending.set_caps(lime, Caps(per_draft=0.1))
    server.on_request = lambda: setattr(server.received[-1], "output_tokens", 5000)
    outcome = write(lime, "Rye", mode=Mode.PREMIUM)
    assert (outcome.complete, outcome.cut_short.code, len(server.received)) == (
        True,
        "over_draft_cap",
        2,
    )


def test_cliches_copies_and_facts_from_nowhere_are_marked_until_the_writer_makes_them_theirs(
    lime, server, draft
):
    save_pieces(lime)
    save(lime, "The rye comes from Hartley at the mill, 25 kilos a week.")
    copied = "I bought it on a Tuesday, from a man who didn't look up"
    server.script = [
        Turn(f"My rye, from Hartley, is a testament to 25 kilos. I sold 90 in Leeds. {copied}.")
    ]
    write(lime, "A post about rye from the mill, sold in Leeds on Tuesday", draft)
    assert copied in PIECES["On buying a bad knife"]
    assert marks(lime, draft) == [
        ("copied", copied),
        ("unsupported", "90"),
        ("cliche", "a testament to"),
    ]
    draft.save(draft.text.replace("90", "80"))
    assert ("unsupported", "80") not in marks(lime, draft)


def test_the_local_model_is_steered_from_a_banned_word(lime, model_folder):
    def uses():
        answers = (
            write(lime, "Write two sentences about bread.", mode=Mode.MINIMAL).answer
            for _ in range(4)
        )
        # A word in quotation marks breaks no rule.
        return sum(len(re.findall(r'(?i)(?<!")\bbread\b', answer)) for answer in answers)

    freely = uses()
    voice.add_rule(lime, "personal", "Never say “bread”")
    assert uses() < freely / 4


def test_a_swap_in_a_request_is_one_edit_and_no_rule(lime, server, draft):
    answers = ["Open Tuesday. Market Tuesday.", "Open Friday. Market Tuesday.", "Shut Tuesday."]
    server.script = [Turn(answer) for answer in answers]
    write(lime, "Our hours", draft)
    for request, answer in zip(['Change "Tuesday" to "Friday"', "Less"], answers[1:], strict=True):
        assert write(lime, request, draft, action=Action.REVISE).answer == answer


def test_a_private_rule_puts_no_word_into_a_draft_that_leaves(lime, server, draft):
    voice.add_rule(lime, "personal", 'Say "Falcon", not "the product".', private=True)
    voice.add_rule(lime, "personal", "No questions.")
    server.usual = Turn("Why wait? We ship the product soon.")
    write(lime, "Our news", draft, mode=Mode.BALANCED)
    assert ["Falcon" in got.text for got in server.received] == [False, False]
    assert ("rule", "the product") in marks(lime, draft)


def test_a_candidate_that_was_cut_off_is_unfinished_when_it_is_taken(lime, server, draft):
    server.script = [Turn(PLAIN), Turn(ASKS, finish="length"), Turn(PLAIN)]
    write(lime, "Rye", draft, mode=Mode.PREMIUM)
    drafts.take_candidate(lime, draft, 2)
    assert (draft.text, draft.head.complete) == (ASKS, False)
