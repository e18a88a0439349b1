"""What holds for any notes, saved in any order and then switched off, forgotten or rebuilt."""

import tempfile
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from lime_desktop.app.inbox import learning, queue
from lime_desktop.app.inbox.card import Acceptance
from lime_desktop.app.jobs import consolidating, rebuilding
from lime_desktop.app.library import item_history, library, searching
from lime_desktop.app.vault import developer_panel, spaces
from lime_desktop.app.vault.opening import VaultAccess
from lime_desktop.app.vault.places import Places
from lime_desktop.claims.rulings import Ruling
from support.inbox import waiting_contradictions, waiting_rules
from support.writer import MemoryKeychain, brief_for, every_stored_value, recalled, save, sent

MARKER = "Zorblax"
THINGS = ("Leeds", "York", "Acme")
WORDINGS = (
    "I live in {}.",
    "I'm based in {}.",
    "I moved to {}.",
    "I love {}.",
    "I hate {}.",
    "I don't like {} anymore.",
    "My liking for {} has faded.",
    "A wet walk round {} cleared my head, and I was thrilled.",
    "Is {} any good?",
    "I hate the word {}.",
    "我住在{}。",
    "我不再喜欢{}了。",
)
QUERIES = (*THINGS, "Where do I live?", "wet walk", "我住在哪里")

note = st.tuples(st.sampled_from(WORDINGS), st.sampled_from(THINGS), st.integers(2020, 2024))
notes = st.lists(note, min_size=1, max_size=7)
examples = settings(
    max_examples=15, deadline=None, derandomize=True, database=None, phases=[Phase.generate]
)


@contextmanager
def vault_with(said):
    with tempfile.TemporaryDirectory() as folder:
        places = Places(Path(folder, "home"), Path(folder, "models"), "unset:")
        with closing(VaultAccess(places, MemoryKeychain()).open()) as lime:
            yield lime, [jot(lime, *one) for one in said]


def jot(lime, wording, thing, year, space="personal", **fields):
    return save(
        lime, wording.format(thing), space=space, at=datetime(year, 6, 1, tzinfo=UTC), **fields
    )


def upkeep(lime, space="personal"):
    consolidating.consolidate(lime)
    learning.refresh(lime, space)
    for card in waiting_rules(lime, space):
        queue.accept(lime, card.id)


def answers(lime, space="personal"):
    hits = [searching.search(lime, space, query) for query in QUERIES]
    return (
        [[(h.source.id, round(h.score, 4), bool(h.outdated)) for h in found] for found in hits],
        [sent(brief_for(lime, f"A post on {query}", space)) for query in QUERIES],
        {conflict.id for conflict in waiting_contradictions(lime, space)},
    )


@examples
@given(notes, st.sampled_from(WORDINGS), st.integers(2, 20))
def test_saying_a_thing_twice_never_removes_it(said, wording, times):
    with vault_with(said) as (lime, _):
        saved = [jot(lime, wording, MARKER, 2025, origin_id=str(n)) for n in range(times)]
        consolidating.consolidate(lime)
        hits = {hit.source.id: hit for hit in searching.search(lime, "personal", MARKER, 50)}
        assert all(not hits[source.id].outdated for source in saved)
        assert recalled(lime, f"A post on {MARKER}").count(wording.format(MARKER)) == 1


@examples
@given(
    notes,
    st.lists(st.tuples(st.sampled_from(WORDINGS), st.integers(2020, 2024)), min_size=1, max_size=4),
    notes,
)
def test_a_forgotten_marker_is_nowhere(before, marked, after):
    with vault_with(before) as (lime, _):
        secrets = [
            jot(lime, wording, MARKER, year, origin_id=str(n))
            for n, (wording, year) in enumerate(marked)
        ]
        for one in after:
            jot(lime, *one)
        upkeep(lime)
        for conflict in waiting_contradictions(lime, "personal")[:1]:
            queue.accept(lime, conflict.id, Acceptance(keep=Ruling.LATER))
        assert b"zorblax" in every_stored_value(lime).lower()
        for secret in secrets:
            library.forget(lime, secret.id)
        for _ in range(2):
            assert b"orbla" not in every_stored_value(lime).lower()
            assert searching.search(lime, "personal", MARKER) == []
            assert MARKER not in f"{answers(lime)}{item_history.timeline(lime, 'personal')}"
            rebuilding.rebuild(lime)


@examples
@given(
    notes,
    st.permutations(["I live in {}.", "I'm based in {}.", "We live in {} now.", "I live in {}!"]),
)
def test_a_switched_off_memorys_restatement_stays_out(said, wordings):
    with vault_with(said) as (lime, _):
        off, *_ = (jot(lime, wording, MARKER, 2025) for wording in wordings)
        assert MARKER in " ".join(recalled(lime, "A post on where I live"))
        library.flag(lime, off.id, "disabled", True)
        for request in ("A post on where I live", f"A post on {MARKER}"):
            assert MARKER not in " ".join(recalled(lime, request))


@examples
@given(notes, notes)
def test_no_memory_crosses_a_space(personal, theirs):
    with vault_with(personal) as (lime, saved):
        before, client = answers(lime), spaces.add(lime, "Client").id
        others = {jot(lime, *one, space=client).id for one in theirs}
        assert answers(lime) == before
        consolidating.consolidate(lime)
        assert {one for found in answers(lime, client)[0] for one, *_ in found} <= others
        for source in saved:
            seen = [hit.source.id for hit, _ in item_history.related(lime, source.id)]
            seen += [c.version.fact.source.id for c in item_history.history(lime, source.id)]
            assert others.isdisjoint(seen)


@examples
@given(notes, st.lists(st.sampled_from(Ruling), max_size=2), st.data())
def test_rebuilding_gives_the_same_answers(said, verdicts, data):
    with vault_with(said) as (lime, saved):
        upkeep(lime)
        for conflict, verdict in zip(
            waiting_contradictions(lime, "personal"), verdicts, strict=False
        ):
            queue.accept(lime, conflict.id, Acceptance(keep=verdict))
        change = data.draw(st.sampled_from(["disabled", "pinned", "forgotten"]))
        source = data.draw(st.sampled_from(saved))
        library.forget(lime, source.id) if change == "forgotten" else library.flag(
            lime, source.id, change, True
        )
        before = answers(lime), developer_panel.census(lime, "personal").natures
        rebuilding.rebuild(lime)
        assert (answers(lime), developer_panel.census(lime, "personal").natures) == before
