"""Which changes, opposed views and repeats reach the Inbox: by code alone, and with a helper.

With --relay, run it again once the requests are answered. With --growth, it times the reading.
"""

import argparse
import json
import time
from collections import Counter
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

from benchmarks.corpus import grouped, report
from benchmarks.likeness.caller import Model, stop_if_waiting, vault_for
from benchmarks.relay import Relay
from lime_desktop.app.inbox import note_reading, queue
from lime_desktop.app.jobs import consolidating, distilling, indexing
from lime_desktop.app.library import library
from lime_desktop.app.lime import Lime
from lime_desktop.claims import pairs
from lime_desktop.claims import store as insight_store
from lime_desktop.core.clock import parse_moment
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Authorship
from lime_desktop.importers.intake import Item
from lime_desktop.memory.store import facts
from lime_desktop.memory.store.spaces import PERSONAL
from lime_desktop.memory.store.statements import Edge
from lime_desktop.promptlets.model_steps.claim_reading import Claims
from lime_desktop.text.measure import estimate_tokens

DOLLARS_A_MILLION = 3, 15
"""For tokens sent and received, as a capable model of the middle rank charges."""

Ids = frozenset[str]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    default = Path(__file__).with_name("claims_development.jsonl")
    parser.add_argument("--set", type=Path, default=default, metavar="FILE")
    parser.add_argument("--relay", type=Path, metavar="FOLDER")
    parser.add_argument("--growth", action="store_true")
    options = parser.parse_args()
    with TemporaryDirectory() as nowhere:
        relay = Relay(options.relay or Path(nowhere))
        model = Model(relay.url, "relay", relay=relay)
        if options.growth:
            show_growth(model)
            return
        rows = [json.loads(line) for line in options.set.read_bytes().splitlines() if line.strip()]
        for language, own in grouped(rows, "language").items():
            model.at_desks(f"claims-{language}")
            with vault_for(model) as lime:
                measure(lime, model, language, own)
        if options.relay:
            stop_if_waiting(model)


def measure(lime: Lime, model: Model, language: str, rows: list[dict]) -> None:
    notes = [(row[side]["at"], row[side]["text"]) for row in rows for side in _sides(row)]
    ids = {note: save(lime, *note) for note in sorted(notes)}
    labelled = {
        frozenset(ids[row[side]["at"], row[side]["text"]] for side in _sides(row)): row["label"]
        for row in rows
        if row["label"] != "other"
    }
    indexing.index(lime)
    distilling.distil(lime)
    by_code, waiting = count_cards(lime, labelled), model.unanswered
    together, used = read_all(lime, model)
    is_answered, totals = model.unanswered == waiting, Counter(labelled.values())
    helped = count_cards(lime, labelled)

    def show(figure: str, key: str, whole: int = 0) -> None:
        code, both = (
            f"{n[key]} of {whole}, {n[key] / whole:.0%}" if whole else str(n[key])
            for n in (by_code, helped)
        )
        report(f"  {figure}", both if is_answered else "not answered", f"code alone, {code}")

    print(f"\n{language}: {len(notes)} notes, {used['requests']} requests")
    show("changes raised", "change", totals["change"])
    show("opposed views raised", "opposed", totals["opposed"])
    show("both together (aim 90%)", "either", totals["change"] + totals["opposed"])
    show("compatible pairs raised (aim 5% at most)", "compatible", totals["compatible"])
    show("compatible pairs taken for repeats", "compatible as repeat", totals["compatible"])
    show("repeats found", "repeat", totals["repeat"])
    for figure in ("retired unasked", "other conflicts", "other repeats", "cards for views"):
        show(figure, figure)
    wanted = [pair for pair, label in labelled.items() if label != "compatible"]
    shown = sum(any(pair <= batch for batch in together) for pair in wanted)
    report(
        "  earlier note shown beside the later", f"{shown} of {len(wanted)}", "five nearest, 2/3"
    )
    sent, received = (round(100 * used[name] / len(notes)) for name in ("sent", "received"))
    cost = (sent * DOLLARS_A_MILLION[0] + received * DOLLARS_A_MILLION[1]) / 1e6
    report("  for 100 notes: tokens sent / received", f"{sent:,} / {received:,}", "code alone, 0")
    report(f"  for 100 notes, at {DOLLARS_A_MILLION} a million", f"${cost:.3f}", "code alone, 0")
    if used["rejected"] and is_answered:
        print(f"  {used['rejected']} answers could not be used")


def save(lime: Lime, at: str, text: str) -> str:
    filing = library.Filing(PERSONAL, Authorship.NOTE)
    return library.add(lime, Item(text, at=parse_moment(at)), filing).id


def read_all(lime: Lime, model: Model) -> tuple[list[Ids], Counter]:
    """Returns the notes that each request showed together, and what the requests took."""
    together, used = [], Counter()
    for call in batches(lime):
        together.append(frozenset(one.source.id for one in call.given.numbered.values()))
        messages = [{"role": m.role, "content": m.content} for m in call.request.messages]
        used.update(requests=1, sent=sum(estimate_tokens(m["content"]) for m in messages))
        try:
            note_reading.read_batch(lime, call, Event())
            used["received"] += estimate_tokens(
                model.relay.answer_file(messages).read_text("utf-8")
            )
        except LimeError as error:
            if error.code != "unusable_answer":
                raise
            used["rejected"] += 1
            # No request depends on an earlier answer, so all of them are written in one round.
            note_reading.keep(lime, call.given, Claims())
    return together, used


def batches(lime: Lime) -> Iterator[note_reading.NotesCall]:
    while True:
        yield (call := note_reading.prepare(lime, PERSONAL))
        if not call.given.left:
            return


def count_cards(lime: Lime, labelled: dict[Ids, str]) -> Counter:
    """A pair counts whether its card is shown now, or once another has been answered."""

    def ids(*ends) -> Ids:
        return frozenset(end.source.id for end in ends)

    with lime.vault.read() as db:
        asked, repeats = (
            {ids(pair.later, pair.earlier) for pair in pairs.waiting(db, PERSONAL, edge)}
            for edge in (Edge.CONTRADICTS, Edge.MAY_REPEAT)
        )
        retired, same = (
            {ids(*ends) for ends in facts.pairs(db, PERSONAL, edge, -1)}
            for edge in (Edge.SUPERSEDES, Edge.SAME_AS)
        )
        views = insight_store.waiting(db, PERSONAL)
    joined = (ids(*ends) for view in views for ends in product(view.wordings, repeat=2))
    raised, repeats = asked | retired, repeats | same | {two for two in joined if len(two) == 2}
    counts = Counter(labelled.get(pair, "other conflicts") for pair in raised)
    counts["other conflicts"] += counts.pop("repeat", 0)
    names = {"repeat": "repeat", "compatible": "compatible as repeat"}
    counts.update(names.get(labelled.get(pair), "other repeats") for pair in repeats)
    counts["either"] = counts["change"] + counts["opposed"]
    return counts + Counter({"retired unasked": len(retired), "cards for views": len(views)})


def show_growth(model: Model) -> None:
    """Lime's own processor time. Indexing comes first, and the model's time is not in it."""
    small, large = (_seconds(model, count) for count in (100, 1000))
    for work, took in small.items():
        figure = f"{took:.2f} / {large[work]:.2f} s"
        report(f"{work}, 100 / 1,000 notes", figure, f"{large[work] / took:.1f} times; aim 12")


def _seconds(model: Model, count: int) -> dict[str, float]:
    openings = ("I love", "I always bake", "Today I made", "Sold out of", "I never rush")
    loaves = ("rye", "spelt", "seeded", "white", "walnut", "barley", "oat", "malted")
    shapes, days = ("tins", "rounds", "rolls", "plaits", "sticks"), ("at dawn", "for market")
    wordings = list(product(days, shapes, loaves, openings))

    def add() -> None:
        for n in range(count):
            day, shape, loaf, opening = wordings[n * 7 % len(wordings)]
            at = f"{2020 + 4 * n // count}-{1 + n % 12:02}-{1 + n % 28:02}"
            save(lime, at, f"{opening} {loaf} bread {shape} {day}. That was batch {n}.")

    def read() -> None:
        for call in batches(lime):
            note_reading.keep(lime, call.given, Claims())

    with vault_for(model) as lime:
        seconds = {"saving and comparing": _timed(add)}
        indexing.index(lime)
        seconds["consolidate"] = _timed(lambda: consolidating.consolidate(lime))
        seconds["batches for a helper"] = _timed(read)
        return seconds | {"listing the Inbox": _timed(lambda: queue.waiting(lime, PERSONAL))}


def _timed(work) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def _sides(row: dict) -> list[str]:
    return [side for side in ("earlier", "later") if row.get(side)]


if __name__ == "__main__":
    main()
