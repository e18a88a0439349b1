"""A grant that was made for other work says nothing about the kinds that only a draft sends."""

import pytest

from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.preparation import prepare
from lime_desktop.app.drafts.request import Ask
from lime_desktop.app.models import consent, providers
from lime_desktop.core.vocabulary import FOR_DRAFTING, DataKind
from lime_desktop.egress.consent import Grant
from lime_desktop.inference.cloud import provider_store
from support.writer import add_provider, fails, save, write

REQUEST = "Write a post about my sourdough starter in 20 words"
FOR_A_CHAPTER = frozenset({DataKind.REQUEST, DataKind.HELPER})


@pytest.fixture
def provider(lime, server):
    save(lime, "My sourdough starter is called Gerald.")
    provider = add_provider(lime, server, kinds=())
    consent.grant(lime, provider, [DataKind.HELPER], [DataKind.HELPER])
    return consent.grant(lime, provider, FOR_A_CHAPTER, FOR_A_CHAPTER)


def asks(lime):
    return prepare(lime, OpenDraft.new(lime, "personal"), Ask(REQUEST)).needs_a_look(frozenset())


def test_a_draft_that_needs_an_unasked_kind_sends_nothing_until_it_is_allowed(
    lime, server, provider
):
    assert asks(lime)
    with fails("consent_needed"):
        write(lime, REQUEST, provider="Bakery")
    assert (server.connections, providers.named(lime, "Bakery").kinds) == (0, FOR_A_CHAPTER)
    consent.grant(lime, provider, FOR_DRAFTING, FOR_DRAFTING)
    write(lime, REQUEST)
    assert "Gerald" in server.received[0].text


def test_a_kind_that_was_turned_off_is_not_asked_about_until_the_grant_is_revoked(lime, provider):
    consent.grant(lime, provider, [DataKind.REQUEST], FOR_DRAFTING)
    consent.grant(lime, provider, FOR_A_CHAPTER, FOR_A_CHAPTER)
    assert not asks(lime)
    consent.revoke(lime, provider)
    consent.grant(lime, provider, FOR_A_CHAPTER, FOR_A_CHAPTER)
    assert asks(lime)


def test_what_a_released_grant_for_drafts_leaves_out_stays_off(lime, provider):
    consent.revoke(lime, provider)
    with lime.vault.write() as db:
        released = Grant(provider.address, frozenset({DataKind.REQUEST}))
        provider_store.put_grant(db, provider.id, released)
    assert not asks(lime)
