"""Suggested changes: how they are asked for, kept, decided and learned from."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lime_desktop.app.drafts import attaching, draft_check, drafts
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.inbox import learning, queue
from lime_desktop.app.voice import voice
from lime_desktop.core.vocabulary import Action
from lime_desktop.drafts.authorship import Author
from lime_desktop.drafts.suggestions import Suggestion
from lime_desktop.drafts.tagged_replies import quoted_changes
from lime_desktop.taste.offered_repairs import offered
from lime_desktop.taste.rule_parser import checks_of
from lime_desktop.text.replacements import applied, by_sentence
from support.provider import Turn
from support.writer import add_provider, brief_for, fails, full_disk, sent, write
from tests.text.test_replacements import rewrites

PAGE = "The rye was very late. It’s a long story.\n\nWe waited. We ate it anyway.\n\nThe end."


@pytest.fixture
def suggest(lime, server):
    add_provider(lime, server)

    def suggest(reply, page=PAGE, action=Action.TIGHTEN, request="", **turn):
        server.script, draft = [Turn(reply, **turn)], drafts.start(lime, "personal", page)
        return draft, write(lime, request, draft, action=action, suggest=True)

    return suggest


@settings(
    deadline=None, max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture]
)
@given(rewrites(), st.randoms())
def test_deciding_one_by_one_in_any_order_and_across_restarts_gives_just_those(lime, pair, pick):
    old, new = pair
    offers = [Suggestion(one.start, one.before, one.after) for one in by_sentence(old, new)]
    (draft := drafts.start(lime, "personal", old)).suggest(offers, old)
    taken = [one for one in offers if pick.random() < 0.6]
    for one in pick.sample(offers, len(offers)):
        drafts.decide(OpenDraft.load(lime, draft.draft.id), [one.id], accept=one in taken)
    again = OpenDraft.load(lime, draft.draft.id)
    assert (again.text, again.waiting) == (applied(old, taken), ())


@pytest.mark.parametrize(
    ("reply", "result"),
    [
        ("<old>very late</old><new>late</new>", PAGE.replace("very ", "")),
        ("<old>very</old><new></new>", PAGE.replace("very ", "")),
        ("<old>It's a long story</old><new>It's a story</new>", PAGE.replace("long ", "")),
        ("<old>We waited. </old><new></new>", PAGE.replace("We waited. ", "")),
        (
            "<old>We waited<skip/>anyway.</old><new></new>",
            PAGE.replace("We waited. We ate it anyway.\n\n", ""),
        ),
        (
            "<old>rye</old><new>loaf</new><old>We</old><new>I</new><old>We</old><new>I</new>",
            PAGE.replace("rye", "loaf").replace("We", "I"),
        ),
        (
            "```\n<old>The end.</old>\n<new>The end.\n\nP.S. Soup.</new>\n```",
            PAGE + "\n\nP.S. Soup.",
        ),
        (PAGE.replace("very ", ""), PAGE.replace("very ", "")),
        ("<none/>", PAGE),
        ("Nothing here needs cutting.", PAGE),
    ],
)
def test_quoted_replacements_land_where_they_belong(suggest, reply, result):
    draft, _ = suggest(reply)
    assert draft.text == PAGE
    drafts.decide(draft, [], accept=True)
    assert draft.text == result


def test_a_change_that_quotes_what_is_not_there_or_overlaps_another_is_counted_and_left_out(
    suggest,
):
    reply = "<old>very late</old><new>late</new><old>was very</old><new>is</new>"
    reply += "<old>spelt</old><new>rye</new>"
    draft, outcome = suggest(reply)
    assert (len(draft.waiting), outcome.turn.unfound) == (1, 2)


def test_a_reply_that_is_cut_off_gives_only_its_finished_changes(suggest):
    draft, outcome = suggest("<old>very late</old><new>late</new><old>We wai", finish="length")
    assert (len(draft.waiting), outcome.turn.reply, outcome.complete) == (1, "", False)
    draft, _ = suggest("The rye was", action=Action.REVISE, request="Warmer", finish="length")
    assert draft.waiting == ()


def test_only_a_long_draft_is_asked_for_replacements_and_the_reply_can_be_read(
    lime, server, suggest
):
    suggest(PAGE, action=Action.REVISE, request="Warmer")
    assert "<old>" not in server.received[-1].text
    draft, _ = suggest("<none/> It is warm.", PAGE * 30, Action.REVISE, "Warmer")
    assert "<old>" in server.received[-1].text
    assert drafts.versions(lime, draft.draft.id)[0].content.text == "<none/> It is warm."


def test_suggestions_follow_an_edit_and_one_whose_words_change_lapses(lime, suggest):
    draft, _ = suggest("<old>very late</old><new>late</new><old>anyway</old><new>cold</new>")
    lapsing, lasting = draft.waiting
    OpenDraft.load(lime, draft.draft.id).save("Well. " + PAGE.replace("very", "so"))
    assert draft.is_behind()
    again = OpenDraft.load(lime, draft.draft.id)
    with fails("no_such_change"):
        drafts.decide(again, [lapsing.id], accept=True)
    drafts.decide(again, [lasting.id], accept=True)
    assert again.text == "Well. " + PAGE.replace("very", "so").replace("anyway", "cold")


def test_promise_7_an_accepted_suggestion_is_still_the_model_s(lime, suggest):
    draft, _ = suggest("<old>We waited. We ate it</old><new>We waited. Gran ate it</new>")
    drafts.decide(draft, [], accept=True)
    assert [text for by, text in draft.content.spans() if by is Author.MODEL] == ["Gran"]
    assert drafts.keep(lime, draft).authorship == "ai"


def test_promise_9_an_accept_on_a_full_disk_is_kept_until_it_can_be_saved(lime, suggest):
    draft, _ = suggest("<old>very late</old><new>late</new>")
    with fails("vault_failed"), full_disk():
        drafts.decide(draft, [], accept=True)
    draft.store()
    again = OpenDraft.load(lime, draft.draft.id)
    assert (again.text, again.waiting) == (PAGE.replace("very ", ""), ())


def test_what_is_rejected_teaches_like_an_edit(lime, suggest):
    for thing in ("oven", "starter", "ledger", "van"):
        page = f"We use the {thing} every morning, and it has not let us down yet."
        draft, _ = suggest("<old>use the</old><new>utilise the</new>", page, Action.LIKE_ME)
        drafts.decide(draft, [], accept=False)
        learning.learn(lime, draft)
    assert "<before>We utilise the van" in sent(brief_for(lime, "A post on rye"))
    assert any("utilise" in card.proposal.text for card in queue.waiting(lime, "personal").cards)


def test_a_model_s_own_words_that_stayed_are_no_example_of_the_writer_s(lime, server, suggest):
    server.script = [Turn("We use the oven every day."), Turn("<old>use</old><new>utilise</new>")]
    write(lime, "A post", draft := OpenDraft.new(lime, "personal"))
    write(lime, "", draft, action=Action.TIGHTEN, suggest=True)
    drafts.decide(draft, [], accept=False)
    assert "<edit>" not in sent(brief_for(lime, "A post on rye"))


def test_a_suggestion_s_own_words_are_held_to_the_rules(lime, suggest):
    voice.add_rule(lime, "personal", "No exclamation marks")
    draft, _ = suggest("<old>The end.</old><new>That was all!</new>")
    assert applied(PAGE, draft.waiting).endswith("That was all.")


@pytest.mark.parametrize(
    ("rule", "text", "result"),
    [
        ("No em dashes", "Rye — the best of them — was late.", "Rye, the best of them, was late."),
        ('Never say "just"', "Just eat it. We only just made it.", "Eat it. We only made it."),
        ("No emoji", "Our cake is 🥜 free.", "Our cake is free."),
        ("No semicolons", "Rye is late; spelt is not.", "Rye is late. Spelt is not."),
        ("British spelling", "Gray skies again.", "Grey skies again."),
        ("不用感叹号", "真好吃！你来吗？！", "真好吃。你来吗？"),
        ("No exclamation marks", "She said “stop!” twice.", "She said “stop!” twice."),
    ],
)
def test_the_repairs_that_code_only_offers(rule, text, result):
    checks = [(rule, check) for check in checks_of(rule)]
    assert applied(text, [one for one, _ in offered(text, checks, (0, len(text)))]) == result


def test_cutting_a_paragraph_s_last_line_keeps_the_break_after_it():
    text = "One.\nTwo.\n\nThree."
    ((change, _),) = quoted_changes("<old>Two.</old><new></new>", text, lambda _, new: new).changes
    assert applied(text, [change]) == "One.\n\nThree."


def test_an_attached_table_supports_its_figures_and_reaches_no_other_draft(lime, server, tmp_path):
    add_provider(lime, server)
    (table := tmp_path / "kettles.csv").write_text("month,kettles,toasters\nJan,57,131\n")
    attaching.attach_file(lime, draft := OpenDraft.new(lime, "personal"), table)
    server.script = [Turn("In January we mended 57 kettles and 131 toasters, and 12 lamps.")]
    write(lime, "A post on the kettles", draft)
    assert [draft.text[slice(*mark.span)] for mark in draft_check.review(lime, draft).marks] == [
        "12"
    ]
    write(lime, "A post on kettles and toasters this month")
    assert "131" not in server.received[-1].text
