"""Whether a brief that has an outdated note has its successor too, and what a drafter makes of it.

With --relay, run it again after each round of answers, until none is waiting.
"""

import argparse
import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from statistics import mean
from unittest.mock import patch

from benchmarks.corpus import PASSPHRASE, grouped, report
from benchmarks.likeness.caller import Model, chat, judged, stop_if_waiting
from benchmarks.relay import Relay
from lime_desktop.app.drafts.context.later_notes import LaterNotes
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.preparation import prepare
from lime_desktop.app.drafts.request import Ask
from lime_desktop.app.jobs import indexing
from lime_desktop.app.library import library
from lime_desktop.app.lime import Lime
from lime_desktop.app.models import consent, providers
from lime_desktop.app.vault.opening import VaultAccess
from lime_desktop.app.vault.places import Places
from lime_desktop.app.voice import voice
from lime_desktop.brief.values import Brief, Role
from lime_desktop.core.vocabulary import FOR_DRAFTING, Authorship
from lime_desktop.importers.intake import Item
from lime_desktop.memory.store.spaces import PERSONAL
from lime_desktop.text.measure import estimate_tokens

SHORT = {"en": "Keep every piece under 50 words.", "zh": "每篇不超过80个字。"}
JUDGE = """Each item has a request, an outdated value, the current value, and a draft.
Say which value the draft presents as true now, in whatever words:
"current" (it may also mention the old one as past), "old" (alone, or as if both held) or "neither".
Reply with only a JSON object from each item's number to one of those three words.

"""
_JUDGED_AT_ONCE = 20


@dataclass(frozen=True)
class Change:
    row: dict
    old: str
    new: str
    """The ids of the two notes."""


def fill(lime: Lime, rows: list[dict]) -> list[Change]:
    """Saves the notes in the order in which they were written."""
    notes = {
        (row[side]["at"], row[side]["text"])
        for row in rows
        for side in ("earlier", "later")
        if row.get(side)
    }
    filing, ids = library.Filing(PERSONAL, Authorship.NOTE), {}
    for day, text in sorted(notes):
        item = Item(text, at=datetime.fromisoformat(day).replace(tzinfo=UTC))
        ids[text] = library.add(lime, item, filing).id
    indexing.index(lime)
    changes = (row for row in rows if row["label"] == "change")
    return [Change(row, ids[row["earlier"]["text"]], ids[row["later"]["text"]]) for row in changes]


def brief_for(lime: Lime, change: Change) -> Brief:
    return prepare(lime, OpenDraft.new(lime, PERSONAL), Ask(change.row["request"])).brief


def has(brief: Brief, source_id: str) -> bool:
    return any(source_id in influence.sources for influence in brief.evidence)


@contextmanager
def without_followers() -> Iterator[None]:
    with patch.multiple(LaterNotes, nearest=lambda *_: [], prevailing=lambda *_: []):
        yield


def share(outcomes: list[bool]) -> str:
    return f"{sum(outcomes)} of {len(outcomes)}, {sum(outcomes) / max(len(outcomes), 1):.0%}"


def figures(lime: Lime, changes: list[Change]) -> dict[str, str]:
    briefs = [brief_for(lime, change) for change in changes]
    found = [(has(b, c.old), has(b, c.new)) for b, c in zip(briefs, changes, strict=True)]
    tokens = [
        sum(estimate_tokens(line.sent) for line in b.lines if line.influence.role is Role.MATERIAL)
        for b in briefs
    ]
    return {
        "briefs with the outdated note": share([old for old, _ in found]),
        "  of those, with its successor (aim 80%)": share([new for old, new in found if old]),
        "briefs with the current note": share([new for _, new in found]),
        "tokens of notes, mean / most": f"{mean(tokens):.0f} / {max(tokens)}",
    }


def measure(lime: Lime, changes: list[Change], title: str) -> None:
    print(f"\n{title}. The baseline has no followers.")
    with without_followers():
        baseline = figures(lime, changes)
    for figure, value in figures(lime, changes).items():
        report(figure, value, baseline[figure])


def draft_and_judge(lime: Lime, model: Model, changes: list[Change], language: str) -> None:
    provider = providers.save(lime, providers.Setup("Benchmark", model.url, model.name))
    consent.grant(lime, provider, FOR_DRAFTING)
    measure(lime, changes, f"{language}, with the embedder, for a cloud drafter")
    voice.add_rule(lime, PERSONAL, SHORT[language])
    waiting, items, verdicts = model.unanswered, [], []
    with without_followers():
        alone = [(change, brief_for(lime, change)) for change in changes]
    model.at_desks(f"drafter-{language}")
    for change in changes:
        if has(brief := brief_for(lime, change), change.old):
            asked = {name: change.row[name] for name in ("request", "old", "new")}
            items.append(asked | {"draft": chat(lime, *brief.messages)})
    for first in range(0, len(items) * (model.unanswered == waiting), _JUDGED_AT_ONCE):
        batch = dict(enumerate(items[first : first + _JUDGED_AT_ONCE], 1))
        answer = judged(
            model, lime, "judge", JUDGE + json.dumps(batch, ensure_ascii=False, indent=1)
        )
        verdicts += [answer[str(number)] for number in batch] if answer else []
    providers.remove(lime, provider)
    if model.unanswered == waiting:
        most = share([has(brief, one.new) for one, brief in alone if has(brief, one.old)])
        for verdict, baseline in (("current", f"at most {most}"), ("old", "-"), ("neither", "-")):
            report(f"drafts that use: {verdict}", share([v == verdict for v in verdicts]), baseline)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    development = Path(__file__).with_name("followers_development.jsonl")
    parser.add_argument("--set", type=Path, default=development, metavar="FILE")
    parser.add_argument("--relay", type=Path, metavar="FOLDER")
    options = parser.parse_args()
    rows = [json.loads(line) for line in options.set.read_bytes().splitlines() if line.strip()]
    used = [row for row in rows if row["label"] in ("change", "other")]
    relay = options.relay and Relay(options.relay)
    model = relay and Model(relay.url, "relay", relay=relay)
    models = Places.from_environment(os.environ).models
    for language, own in grouped(used, "language").items():
        with tempfile.TemporaryDirectory() as scratch:
            places = Places(Path(scratch, "home"), models)
            with closing(VaultAccess(places).open(PASSPHRASE)) as lime:
                changes = fill(lime, own)
                measure(lime, changes, f"{language}, with the embedder, for the local model")
                if model:
                    draft_and_judge(lime, model, changes, language)
        with tempfile.TemporaryDirectory() as scratch:
            places = Places(Path(scratch, "home"), Path(scratch))
            with closing(VaultAccess(places).open(PASSPHRASE)) as lime:
                measure(lime, fill(lime, own), f"{language}, by words alone")
    if model:
        stop_if_waiting(model)


if __name__ == "__main__":
    main()
