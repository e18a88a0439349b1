"""Whether Lime learns the hidden preferences of simulated writers from ten edited drafts."""

import argparse
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import ndiff

from benchmarks.editing_desk import SPACE, Desk, new_desk
from benchmarks.editing_writers import Preference, Topic, Writer, cast
from lime_desktop.app.inbox import learning, queue
from lime_desktop.core.vocabulary import Kind
from lime_desktop.drafts.proposal_store import Proposal
from lime_desktop.taste.proposed_rules import ProposalKind
from support.writer import brief_for, save, sent

_ROUNDS = 10
_FRESH_DRAWS = 2
_LANGUAGES = {"en": "English", "zh": "Chinese"}


@dataclass(frozen=True)
class Verdict:
    card: Proposal
    objection: str


@dataclass(frozen=True)
class Round:
    kind: Kind
    shown: str
    final: str
    verdicts: list[Verdict]


@dataclass(frozen=True)
class Result:
    writer: Writer
    rounds: list[Round]
    misses: dict[Preference, str]
    unrepaired: Counter[Preference]
    repaired: Counter[Preference]

    @property
    def verdicts(self) -> list[Verdict]:
        return [verdict for each in self.rounds for verdict in each.verdicts]


def simulate(writer: Writer, rng: random.Random) -> Result:
    topics = rng.sample(writer.stock.topics, len(writer.stock.topics))
    with new_desk() as desk:
        for text, kind in writer.samples(rng):
            save(desk.lime, text, "mine", kind=kind)
        rounds = list(_learn(desk, writer, topics[:_ROUNDS], rng))
        accepted = [v.card.text for each in rounds for v in each.verdicts if not v.objection]
        misses = _misses(desk, writer, accepted)
        return Result(writer, rounds, misses, *_fresh_edits(desk, writer, topics[_ROUNDS:], rng))


def _learn(desk: Desk, writer: Writer, topics: list[Topic], rng: random.Random) -> Iterator[Round]:
    kinds = rng.sample(writer.kinds * (_ROUNDS // 2), _ROUNDS)
    for topic, kind in zip(topics, kinds, strict=True):
        written = writer.stock.draft(topic, rng)
        draft = desk.draft(written.request, kind, written.text)
        shown, verdicts = draft.text, []
        final = writer.edit(written, shown, kind, rng)
        learning.take_final(desk.lime, draft, final)
        for card in desk.cards():
            # Only true rules are accepted, so it is never right to retire one.
            is_retirement = card.sort is ProposalKind.RETIRE
            objection = "still wanted" if is_retirement else writer.objection(card.text, card.kind)
            verdicts.append(Verdict(card, objection))
            if objection:
                queue.decline(desk.lime, card.id)
            else:
                queue.accept(desk.lime, card.id)
        yield Round(kind, shown, final, verdicts)


def _misses(desk: Desk, writer: Writer, accepted: list[str]) -> dict[Preference, str]:
    """A preference must reach those of the writer's kinds that it holds for, and no wrong kind."""
    request = "Write about the weather." if writer.stock.language == "en" else "写一写天气。"
    briefs = {kind: sent(brief_for(desk.lime, request, SPACE, kind=kind)) for kind in Kind}
    rules = {kind: [rule for rule in accepted if rule in brief] for kind, brief in briefs.items()}
    misses = {}
    for preference in writer.preferences:
        reached = {kind for kind in Kind if preference.habit.is_stated_in(rules[kind])}
        wanted = set(filter(preference.holds_for, writer.kinds))
        if wanted <= reached and all(map(preference.holds_for, reached)):
            continue
        partial = [rule for rule in accepted if preference.habit.is_meant_by(rule)]
        if reached:
            misses[preference] = f"reaches {', '.join(sorted(reached))}"
        else:
            misses[preference] = f"only {' '.join(partial)}" if partial else "not found"
    return misses


def _fresh_edits(
    desk: Desk, writer: Writer, topics: list[Topic], rng: random.Random
) -> tuple[Counter[Preference], Counter[Preference]]:
    unrepaired, repaired = Counter[Preference](), Counter[Preference]()
    for topic in topics * _FRESH_DRAWS:
        for kind in writer.kinds:
            written = writer.stock.draft(topic, rng)
            draft = desk.draft(written.request, kind, written.text)
            unrepaired.update(dict(writer.repairable_edits(written.text, kind)))
            repaired.update(dict(writer.repairable_edits(draft.text, kind)))
    return unrepaired, repaired


def _shares(results: Sequence[Result]) -> list[str]:
    def found(repairable: bool) -> tuple[int, int]:
        held = [(r, p) for r in results for p in r.writer.preferences if p.repairable is repairable]
        return sum(p not in r.misses for r, p in held), len(held)

    verdicts = [verdict for result in results for verdict in result.verdicts]
    true = sum(not verdict.objection for verdict in verdicts), len(verdicts)
    before = sum(result.unrepaired.total() for result in results)
    saved = before - sum(result.repaired.total() for result in results), before
    counts = (found(True), found(False), true, saved)
    return [f"{part / max(whole, 1):.0%} ({part}/{whole})" for part, whole in counts]


def _print_table(results: Sequence[Result]) -> None:
    figures = ("repairable found", "others found", "proposals true", "fall in repairable edits")
    columns = {
        name: _shares([result for result in results if result.writer.stock.language == language])
        for language, name in _LANGUAGES.items()
    } | {"overall": _shares(results), "aim": ["80%", "80%", "90%", "90%"]}
    print(" " * 26 + "".join(f"{name:>17}" for name in columns))
    for row, figure in enumerate(figures):
        print(f"{figure:<26}" + "".join(f"{cells[row]:>17}" for cells in columns.values()))


def _print_faults(result: Result) -> None:
    lines = [f"missed {preference}: {why}" for preference, why in result.misses.items()]
    for verdict in (verdict for verdict in result.verdicts if verdict.objection):
        card, evidence = verdict.card, verdict.card.evidence[0]
        lines.append(
            f"false: {card.text} ({card.kind or 'everywhere'}): "
            f"{verdict.objection}\n    {evidence.before[:70]!r} → {evidence.after[:70]!r}"
        )
    lines += [
        f"left {left} of {result.unrepaired[preference]} edits: {preference}"
        for preference, left in result.repaired.items()
        if left
    ]
    if lines:
        print(f"\n{result.writer.name}: {'; '.join(map(str, result.writer.preferences))}")
        print("\n".join(f"  {line}" for line in lines))


def _print_rounds(result: Result) -> None:
    for number, each in enumerate(result.rounds, 1):
        print(f"\n{result.writer.name}, round {number}, {each.kind}")
        print("\n".join(ndiff(each.shown.split("\n\n"), each.final.split("\n\n"))))
        for verdict in each.verdicts:
            card = verdict.card
            print(f"card: {card.text} ({card.kind or 'everywhere'}): {verdict.objection or 'true'}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--writers", type=int, default=10, help="how many in each language")
    parser.add_argument("--only", help="one writer, such as en3, with each round in full")
    options = parser.parse_args()
    results = [
        simulate(writer, random.Random(f"{options.seed} {writer.name}"))
        for language in _LANGUAGES
        for writer in cast(language, options.writers, random.Random(f"{options.seed} {language}"))
        if options.only in (None, writer.name)
    ]
    _print_table(results)
    for result in results:
        _print_faults(result)
        if options.only:
            _print_rounds(result)


if __name__ == "__main__":
    main()
