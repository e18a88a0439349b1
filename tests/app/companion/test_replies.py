"""What the companion answers when it is spoken to, with a model and without."""

from lime_desktop.app.companion import hatching, hearing, reactions
from lime_desktop.app.drafts import drafts
from lime_desktop.app.models import consent
from lime_desktop.companion.soul import Manner, Soul, Tone
from lime_desktop.core.vocabulary import DataKind
from support.provider import Turn
from support.writer import add_provider, save

PIP = Soul("Pip", "Quiet and exact.", Manner.DRY, Tone.FRIEND)


def test_a_stock_line_fits_the_message_by_its_meaning(lime_with_models):
    said = {
        "Morning!": "greeting",
        "I am completely exhausted": "tired",
        "编辑说很喜欢": "good_news",
        "今天写不动了": "tired",
        "憋了一下午一个字没写": "stuck",
        "the postman came": "anything_else",
    }
    assert {one: hearing.subject_of(lime_with_models, one) for one in said} == said


def test_with_no_embedder_it_goes_by_the_wording_and_answers_in_that_language(lime):
    hatching.confirm(lime, PIP)
    said = ("good morning", "今天写不动了", "zorblax")
    greeting, tired, other = (reactions.answer(lime, f"@Pip {one}", "en") for one in said)
    assert [line.name.split()[0] for line in (greeting, tired, other)] == [
        "greeting",
        "tired",
        "anything_else",
    ]
    assert not tired.text.isascii()


def test_a_model_answers_where_it_is_allowed_and_sees_only_the_message(lime, server):
    hatching.confirm(lime, PIP)
    save(lime, "My starter is called Vermeer.")
    draft = drafts.start(lime, "personal", "The rye was late.").draft

    def reply(said="my starter and I are worn out", beside=draft):
        return reactions.answer(lime, f"@Pip {said}", "en", beside).text

    provider = add_provider(lime, server)
    server.usual = Turn("A long day, then.\nI'll sit here.")
    reply()
    assert server.received == []
    consent.grant(lime, provider, set(DataKind))
    assert reply() == "A long day, then. I'll sit here."
    sent = server.received[0].text
    assert [words in sent for words in ("worn out", "Quiet and exact", "rye", "Vermeer")] == [
        True,
        True,
        False,
        False,
    ]
    (private := drafts.start(lime, "personal", "Secret.")).set_private(True)
    reply(beside=private.draft)
    reply("the funeral is tomorrow")
    assert len(server.received) == 1
    server.script = [Turn("You should cut the opening."), Turn(status=400, error={})]
    assert all(text and "cut" not in text for text in (reply(), reply()))
