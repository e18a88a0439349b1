"""Promises 1 and 2: nothing leaves without consent, and the preview is what is sent."""

import shutil
from contextlib import closing
from dataclasses import replace
from threading import Event, Timer

import pytest

from lime_desktop.app.drafts import drafts, generation
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.preparation import prepare
from lime_desktop.app.drafts.request import Ask
from lime_desktop.app.library import library, privacy
from lime_desktop.app.models import (
    cloud_requests,
    connection_tests,
    consent,
    local_models,
    providers,
    spending,
)
from lime_desktop.app.vault import spaces
from lime_desktop.app.vault.opening import VaultAccess
from lime_desktop.app.vault.preferences import PreferenceFile
from lime_desktop.app.voice import voice
from lime_desktop.brief.values import Role, Verdict
from lime_desktop.core.vocabulary import FOR_DRAFTING, Action, DataKind, Mode, Why
from lime_desktop.inference.cloud.presets import Api
from lime_desktop.inference.request import RateLimited
from support.hub import running
from support.provider import ANSWER, KEY, FakeProvider, Turn, refusal
from support.writer import (
    CHINESE,
    PIECES,
    add_provider,
    every_stored_value,
    fails,
    files_holding,
    save,
    save_pieces,
    write,
)

MARKER = "zqxmarker"
STARTER = f"My sourdough starter is called {MARKER} and lives by the back door."
REQUEST = "Write a post about my sourdough starter in 20 words"
WAIT = refusal(429, "requests", headers={"Retry-After": "50"})


@pytest.fixture
def note(lime):
    save_pieces(lime)
    voice.add_rule(lime, "personal", "Never mention margarine")
    return save(lime, STARTER)


def preview(lime, draft=None, **options):
    return prepare(lime, draft or OpenDraft.new(lime, "personal"), Ask(REQUEST, **options))


def allowed_once(prepared):
    return replace(prepared, cloud_request=cloud_requests.allow_once(prepared.cloud_request))


def on_waiting(act):
    return lambda event: isinstance(event, RateLimited) and Timer(0.05, act).start()


def test_promise_1_without_a_grant_the_draft_is_written_here_and_says_so(
    lime, model_folder, server, note
):
    add_provider(lime, server, kinds=())
    prepared = write(lime, REQUEST).prepared
    assert (prepared.route.provider, prepared.route.why) == ("local", Why.NO_CONSENT)
    assert [told.code for told in prepared.notices] == ["drafting_locally"]
    with fails("consent_needed"):
        write(lime, REQUEST, provider="Bakery")
    assert (server.connections, spending.sent(lime)) == (0, [])


@pytest.mark.parametrize("api", list(Api))
@pytest.mark.parametrize("mode", list(Mode))
def test_promise_2_the_preview_is_what_is_sent_and_what_is_recorded(lime, server, note, api, mode):
    add_provider(lime, server, kinds=(), api=api)
    save(lime, CHINESE * 3, "mine")
    draft = OpenDraft.new(lime, "personal")
    shown = preview(lime, draft, mode=mode)
    assert shown.route.awaits_consent
    save(lime, "My sourdough starter came from Lisbon.")  # Too late for this request.
    assert generation.write(lime, draft, shown.ask, approved=allowed_once(shown)).complete
    assert shown.is_read_afterwards == (mode is Mode.PREMIUM)
    assert len(server.received) == shown.candidates + shown.is_read_afterwards
    entries = spending.sent(lime)[::-1]
    if shown.is_read_afterwards:  # It has the draft, and of saved text only what was shown.
        read = server.received.pop()
        assert read.messages == spending.content(lime, entries.pop().id)
        assert draft.text in read.text
        assert (MARKER in read.text, "Lisbon" in read.text) == (True, False)
    system, user = ((m.role, m.content) for m in shown.request.messages)
    each = zip(server.received, entries, ["", *shown.takes], strict=True)
    for got, entry, take in each:
        assert got.messages == [system, ("user", user[1] + take)]
        assert got.messages == spending.content(lime, entry.id)
        assert got.body["max_tokens"] == shown.request.max_tokens
        assert MARKER in got.text
        assert "Lisbon" not in got.text


def test_once_is_once_and_always_is_for_the_kinds_that_were_ticked(lime, server, note):
    add_provider(lime, server, kinds=[DataKind.IMAGES])
    draft = OpenDraft.new(lime, "personal")
    generation.write(lime, draft, Ask(REQUEST), approved=allowed_once(preview(lime, draft)))
    ticked = frozenset({DataKind.REQUEST, DataKind.VOICE})
    shown = preview(lime, kinds=ticked)
    assert shown.route.awaits_consent
    cloud_requests.allow_always(lime, shown.cloud_request, ticked, FOR_DRAFTING)
    write(lime, REQUEST)
    assert providers.named(lime, "Bakery").kinds == ticked | {DataKind.IMAGES}
    assert [MARKER in got.text for got in server.received] == [True, False]


@pytest.mark.parametrize(
    ("withheld", "absent", "roles"),
    [
        (DataKind.MEMORIES, [MARKER], {Role.MATERIAL}),
        (DataKind.VOICE, ["margarine", "knife", "habits"], {Role.RULE, Role.SAMPLE, Role.HABITS}),
    ],
)
def test_a_withheld_kind_is_left_out_and_shown_so(lime, server, note, withheld, absent, roles):
    provider = add_provider(lime, server)
    write(lime, REQUEST)
    consent.grant(lime, provider, FOR_DRAFTING - {withheld})
    brief = write(lime, REQUEST).prepared.brief
    whole, less = server.received
    assert all(word in whole.text and word not in less.text for word in absent)
    assert {i.role for i in brief.influences if i.verdict is Verdict.WITHHELD} == roles
    assert spending.sent(lime)[0].kinds == FOR_DRAFTING - {withheld}


def test_a_changed_address_needs_a_new_grant_and_does_not_get_the_old_key(lime, server):
    provider = add_provider(lime, server)
    renamed = providers.save(lime, replace(providers.as_setup(provider), name="Mill"))
    assert (renamed.kinds, renamed.key_name) == (FOR_DRAFTING, provider.key_name)
    shown = preview(lime)
    with running(FakeProvider()) as other:
        moved = providers.save(lime, replace(providers.as_setup(renamed), address=other.url))
        for approved in (None, shown):
            with fails("consent_needed"):
                generation.write(
                    lime, OpenDraft.new(lime, "personal"), shown.ask, approved=approved
                )
        with fails("changed_meanwhile"):
            consent.grant(lime, renamed, FOR_DRAFTING)
        assert other.connections == server.connections == 0
        consent.grant(lime, moved, FOR_DRAFTING)
        write(lime, REQUEST)
    assert "authorization" not in other.received[0].headers
    assert (
        providers.save(lime, replace(providers.as_setup(moved), address=server.url)).grant is None
    )


CHANGES_OF_MIND = {
    "consent_needed": lambda lime, note: consent.revoke(lime, providers.named(lime, "Bakery")),
    "offline": lambda lime, note: PreferenceFile(lime.places.home).change(offline=True),
    "item_private": lambda lime, note: privacy.set_private(lime, note.id, True),
    "space_local_only": lambda lime, note: spaces.save(
        lime, replace(spaces.named(lime, None), local_only=True)
    ),
}


@pytest.mark.parametrize("code", CHANGES_OF_MIND)
def test_a_change_of_mind_stops_a_retry(lime, server, note, code):
    add_provider(lime, server)
    server.script = [WAIT]
    with fails(code):
        write(lime, REQUEST, listen=on_waiting(lambda: CHANGES_OF_MIND[code](lime, note)))
    assert server.connections == 1


def test_revoking_hangs_up_on_a_stream_and_keeps_its_text(lime, server):
    provider = add_provider(lime, server)
    server.script = [Turn(then="trickle")]
    outcome = write(lime, REQUEST, listen=lambda e: e == " more" and consent.revoke(lime, provider))
    assert (outcome.answer.startswith(ANSWER), outcome.error.code) == (True, "consent_needed")
    assert server.hung_up.wait(10)


def test_what_is_forgotten_during_a_wait_is_not_sent_again(lime, server, note):
    add_provider(lime, server)
    server.script = [refusal(529, "overloaded_error")]
    write(
        lime, REQUEST, listen=lambda e: isinstance(e, RateLimited) and library.forget(lime, note.id)
    )
    assert [MARKER in got.text for got in server.received] == [True, False]


def test_an_approval_lapses_when_what_was_shown_has_changed(lime, server, note):
    add_provider(lime, server, kinds=())
    draft = OpenDraft.new(lime, "personal")
    shown = allowed_once(preview(lime, draft))
    library.flag(lime, note.id, "disabled", True)
    with fails("changed_meanwhile"):
        generation.write(lime, draft, shown.ask, approved=shown)
    assert server.connections == 0


def test_offline_stops_drafts_tests_listings_and_downloads(lime, server, hub, places):
    setup = providers.as_setup(add_provider(lime, server))
    lime.preferences.change(offline=True)
    for attempt in (
        lambda: write(lime, REQUEST),
        lambda: providers.list_models(lime, setup, Event()),
        lambda: connection_tests.try_model(lime, setup, Event()),
        lambda: local_models.install(places, None, lambda _: None, Event()),
    ):
        with fails("offline"):
            attempt()
    assert (server.connections, hub.requests, spending.sent(lime)) == (0, [], [])


def test_a_loopback_server_is_local_only_when_the_writer_says_so(lime, server, note):
    provider = add_provider(lime, server, kinds=())
    privacy.set_private(lime, note.id, True)
    lime.preferences.change(offline=True)
    with fails("offline"):
        write(lime, REQUEST)
    provider = providers.save(lime, replace(providers.as_setup(provider), local=True))
    assert write(lime, REQUEST).cost == 0
    assert MARKER in server.received[0].text
    providers.save(lime, replace(providers.as_setup(provider), model="gpt-oss:120b-cloud"))
    with fails("offline"):
        write(lime, REQUEST)
    with fails("not_loopback"):
        providers.save(lime, providers.Setup("Far", "http://far.invalid/v1", "m", local=True))


def test_a_local_only_space_sends_nothing_and_neither_does_what_crosses_from_it(lime, server, note):
    add_provider(lime, server)
    brand = spaces.add(lime, "Brand", personal_samples=True)
    write(lime, REQUEST, OpenDraft.new(lime, brand.id))
    spaces.save(lime, replace(spaces.named(lime, None), local_only=True))
    with fails("space_local_only"):
        write(lime, REQUEST, provider="Bakery")
    write(lime, REQUEST, OpenDraft.new(lime, brand.id))
    before, after = server.received
    for word in ("margarine", "knife", "habits"):
        assert word in before.text
        assert word not in after.text


def test_a_private_item_never_leaves_in_any_role(lime, server, note):
    add_provider(lime, server)
    voice.set_stated_voice(lime, "personal", f"Dry, like {MARKER}")
    rule = voice.add_rule(lime, "personal", f"Never name {MARKER}")
    piece = save(lime, f"{MARKER} {PIECES['Market day']}", "mine")
    library.flag(lime, piece.id, "pinned", True)
    for source in (note, rule, piece, voice.stated_voice(lime, "personal")):
        privacy.set_private(lime, source.id, True)
    write(lime, REQUEST, mode=Mode.PREMIUM)
    with fails("item_private"):
        write(lime, REQUEST, given=(note.id,))
    assert [(MARKER in got.text, "knife" in got.text) for got in server.received] == [
        (False, True)
    ] * 4


def test_what_is_written_from_a_private_item_is_private(lime, model_folder, server, note):
    add_provider(lime, server)
    privacy.set_private(lime, note.id, True)
    draft = OpenDraft.new(lime, "personal")
    assert write(lime, REQUEST, draft, given=(note.id,)).prepared.route.why is Why.PRIVATE
    library.forget(lime, note.id)
    with fails("draft_private"):
        write(lime, "Shorter", draft, action=Action.REVISE, provider="Bakery")
    assert drafts.keep(lime, draft).private
    assert server.connections == 0
    draft.set_private(False)
    assert write(lime, "Shorter", draft, action=Action.REVISE).prepared.route.leaves


def test_making_an_item_private_reaches_what_was_made_from_it(lime, server, note):
    add_provider(lime, server)
    first, second, unrelated = (OpenDraft.new(lime, "personal") for _ in range(3))
    write(lime, REQUEST, first)
    kept = drafts.keep(lime, first)
    write(lime, "Say it again", second, given=(kept.id,), plain=True)
    write(lime, "Write about the tide", unrelated)
    privacy.set_private(lime, note.id, True)
    first.save("An edit must not undo it.")
    private = {draft.id for draft in drafts.recent(lime, "personal") if draft.private}
    assert private == {first.draft.id, second.draft.id}
    assert library.show(lime, kept.id).source.private


def test_details_in_saved_material_are_held_back_until_that_item_is_allowed(lime, server):
    add_provider(lime, server)
    mill = save(lime, "The sourdough starter came from Ann, 415-555-0134, ann@mill.example.")
    save(lime, f"{PIECES['Market day']} Pay with 4111 1111 1111 1111.", "mine")
    (held,) = [i for i in write(lime, REQUEST).prepared.brief.evidence if i.role is Role.MATERIAL]
    assert held.held_back == ("phone", "email")
    library.flag(lime, mill.id, "shares_details", True)
    write(lime, REQUEST)
    fenced, allowed = server.received
    assert "from Ann, [a phone number], [an email address]." in fenced.text
    assert "415-555-0134, ann@mill.example" in allowed.text
    assert "Pay with [a card number]" in allowed.text
    assert "4111" in "".join(m.content for m in preview(lime, provider="local").request.messages)


def test_details_in_the_request_or_the_draft_are_warned_of_and_not_changed(lime, server):
    add_provider(lime, server)
    draft = OpenDraft.new(lime, "personal")
    draft.save("有事打13812345678。")
    prepared = write(lime, "Add ann@mill.example", draft, action=Action.REVISE).prepared
    assert {told.code for told in prepared.warnings} == {"exposes_phone", "exposes_email"}
    assert prepared.needs_a_look(frozenset({"ann@mill.example"}))
    assert not prepared.needs_a_look(frozenset(prepared.exposed))
    assert all(detail in server.received[0].text for detail in prepared.exposed)


def test_promise_4_forgetting_and_deleting_reach_the_sent_page_and_leave_the_cost(
    lime, server, note
):
    add_provider(lime, server, model="gpt-4o")
    draft = OpenDraft.new(lime, "personal")
    write(lime, REQUEST, draft)
    (entry,) = spending.sent(lime)
    library.forget(lime, note.id)
    assert MARKER.encode() not in every_stored_value(lime)
    _, (_, request) = spending.content(lime, entry.id, "[gone]")
    assert request.endswith(f"[gone]{REQUEST}")
    drafts.delete(lime, draft.draft.id)
    assert REQUEST.encode() not in every_stored_value(lime)
    assert spending.sent(lime) == [replace(entry, draft_title=None)]
    assert entry.cost > 0


@pytest.mark.parametrize("has_keychain", [True, False])
def test_promise_3_a_key_is_in_one_place_and_in_no_backup(
    lime, server, keychain, has_keychain, tmp_path
):
    keychain.present = has_keychain
    provider = add_provider(lime, server)
    write(lime, REQUEST)
    assert (KEY in keychain.entries.values()) is has_keychain
    assert (KEY.encode() in every_stored_value(lime)) is not has_keychain
    assert files_holding(lime.places.home, KEY) == []

    keychain.present = True
    lime.vault.copy_to(tmp_path / "vault.db")
    shutil.copy(lime.places.home / "vault.header", tmp_path)
    with closing(VaultAccess(replace(lime.places, home=tmp_path), keychain).open()) as restored:
        assert KEY.encode() not in every_stored_value(restored)
        keychain.present = False
        with fails("key_missing"):
            write(restored, REQUEST)

    keychain.present = has_keychain
    providers.remove(lime, provider)
    assert KEY not in keychain.entries.values()
    assert KEY.encode() not in every_stored_value(lime)


def test_only_the_writer_s_proxy_is_used_and_loopback_bypasses_it(lime, server, monkeypatch):
    with running(FakeProvider()) as proxy, running(FakeProvider()) as system_s:
        for name in ("http_proxy", "https_proxy", "all_proxy"):
            monkeypatch.setenv(name, system_s.url.removesuffix("/v1"))
        assert consent.system_proxy() == system_s.url.removesuffix("/v1")
        consent.set_proxy(lime, f"ann:secret@127.0.0.1:{proxy.server_port}")
        add_provider(lime, server)
        far = providers.save(lime, providers.Setup("Far", "http://far.invalid/v1", "m"))
        consent.grant(lime, far, FOR_DRAFTING)
        write(lime, REQUEST)
        write(lime, REQUEST, provider="Far")
    assert [got.path for got in proxy.received] == ["http://far.invalid/v1/chat/completions"]
    assert (len(server.received), system_s.connections) == (1, 0)
    with fails("proxy_failed") as caught:
        write(lime, REQUEST, provider="Far")
    assert "secret" not in str(caught.value)


def test_a_private_item_covers_its_draft_and_what_repeats_it(lime, server):
    add_provider(lime, server)
    diary = OpenDraft.new(lime, "personal")
    diary.save(STARTER)
    privacy.set_private(lime, drafts.keep(lime, diary).id, True)
    with fails("draft_private"):
        write(lime, "Gentler", diary, action=Action.REVISE)
    save(lime, f"A thought. {STARTER}")
    save(lime, f"{PIECES['Two scales']} {STARTER}", "mine")
    write(lime, REQUEST)
    assert MARKER not in server.received[0].text


def test_a_stand_in_gets_nothing_private_so_the_draft_can_go_back(lime, model_folder, server, note):
    add_provider(lime, server)
    privacy.set_private(lime, note.id, True)
    lime.preferences.change(offline=True)
    draft = OpenDraft.new(lime, "personal")
    assert MARKER not in str(write(lime, REQUEST, draft).prepared.request)
    lime.preferences.change(offline=False)
    assert write(lime, "Warmer", draft, action=Action.REVISE).prepared.route.leaves


def test_forgetting_reaches_a_draft_s_echo_of_the_item_on_the_sent_page(lime, server, note):
    add_provider(lime, server)
    draft, server.script = OpenDraft.new(lime, "personal"), [Turn(STARTER)]
    write(lime, REQUEST, draft)
    write(lime, "", draft, action=Action.SHORTER, selection=(0, len(STARTER)))
    assert MARKER in server.received[1].text
    library.forget(lime, note.id)
    assert MARKER not in str([spending.content(lime, entry.id) for entry in spending.sent(lime)])
