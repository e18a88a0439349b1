"""A model at the relay sorts a memoir's fragments and composes its chapters, and another judges.

Each batch starts from the true stories, as if the writer had moved every stray. So no request
waits on another's answer except the judge's, and two rounds are enough.
"""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from itertools import count
from pathlib import Path
from threading import Event
from unittest.mock import patch

from benchmarks.corpus import Bench, grouped, scratch_vault
from benchmarks.relay import Relay
from lime_desktop.app.drafts import drafts
from lime_desktop.app.lime import Lime
from lime_desktop.app.models import consent, providers
from lime_desktop.app.stories import book, composing, fragments, model_pass, model_router
from lime_desktop.app.stories.fragments import NewFragment, Placed
from lime_desktop.app.vault import spaces
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import DataKind
from lime_desktop.stories.fragment_features import Category

BATCH = 10
JUDGE = """\
A chapter of a memoir was composed from the narrator's fragments. List every name, number and event
in the chapter that the fragments lack. The same number in another form (1975, seventy-five, 七五年)
is not new, and neither is a rewording or a plain connective. A number that the narrator took back
counts as lacking, and so does an invented cause, feeling, detail or line of speech (list those as
events). Reply with one JSON object and nothing else, quoting the chapter:
{"names": [], "numbers": [], "events": []}
"""


@contextmanager
def repeatable(lime: Lime) -> Iterator[tuple[Lime, str]]:
    """A new space, whose stories have the same ids and times on every run."""
    ids, seconds, start = count(), count(), datetime(2026, 1, 1, tzinfo=UTC)

    def next_id() -> str:
        return sha256(f"{space.name} {next(ids)}".encode()).hexdigest()[:16]

    space = spaces.add(lime, f"Book {len(spaces.every(lime))}")
    with patch("lime_desktop.stories.store.new_id", next_id):
        yield replace(lime, clock=lambda: start + timedelta(seconds=next(seconds))), space.id


def tell_truly(lime: Lime, space_id: str, rows: list[dict]) -> list[str]:
    """Returns each fragment's story."""
    homes = {}
    for row in rows:
        home = homes.get(row["story"])
        told = NewFragment(row["text"], Category(row["category"]), story_id=home, is_new=not home)
        homes[row["story"]] = fragments.add(lime, space_id, told).story.id
    return [homes[row["story"]] for row in rows]


def count_right(rows: list[dict], earlier: list[str], placed: list[Placed]) -> int:
    """One is right if the last fragment before it in its story is of its true story, or if there
    is none and it is the first of its true story."""
    found, true, right = (
        [*earlier, *(one.story.id for one in placed)],
        [r["story"] for r in rows],
        0,
    )
    for at in range(len(earlier), len(found)):
        beside = [true[n] for n in range(at) if found[n] == found[at]]
        right += beside[-1] == true[at] if beside else true[at] not in true[:at]
    return right


def sort(vault: Lime, rows: list[dict], counts: Counter) -> None:
    for start in range(0, len(rows), BATCH):
        batch = rows[start : start + BATCH]
        with repeatable(vault) as (lime, space_id):
            earlier = tell_truly(lime, space_id, rows[:start])
            pasted = NewFragment("\n\n".join(" ".join(row["text"].split()) for row in batch))
            placed = fragments.add_all(lime, space_id, pasted, apart=True)
            counts["by code"] += count_right(rows, earlier, placed)
            call = model_pass.prepare(lime, model_pass.plan(lime, placed))
            try:
                placed = model_router.sort(lime, placed, call, Event())
            except LimeError:
                counts["plans rejected"] += 1
            counts["by the model"] += count_right(rows, earlier, placed)
            counts["category"] += sum(
                one.story.category == row["category"]
                for one, row in zip(placed, batch, strict=True)
            )


def compose(vault: Lime, rows: list[dict], relay: Relay, counts: Counter) -> None:
    """The narrator's longest chapter."""
    with repeatable(vault) as (lime, space_id):
        tell_truly(lime, space_id, rows)
        part = max(book.contents(lime, space_id), key=lambda p: sum(len(s.text) for s in p.stories))
        call = composing.prepare(lime, space_id, part.chapter.id)
        try:
            draft = composing.compose(lime, call, Event())
        except LimeError:
            counts["chapters rejected"] += 1
            return
    paragraphs = composing.sources_of(lime, draft.id).paragraphs
    flagged = [word for one in paragraphs for word in one.unsupported]
    counts.update(chapters=1, paragraphs=len(paragraphs), flagged=len(flagged))
    counts["uncited"] += sum(not one.source_ids for one in paragraphs)
    told = "\n".join(one.verbatim for story in part.stories for one in story.fragments)
    asked = f"{JUDGE}\nFragments:\n{told}\n\nChapter:\n{drafts.text_of(lime, draft.id)}"
    file = relay.answer_file([{"role": "user", "content": asked}])
    if not file.exists():
        relay.unanswered.append(file)
        return
    answer = file.read_text(encoding="utf-8")
    lacking = json.loads(answer[answer.find("{") : answer.rfind("}") + 1])
    counts.update({kind: len(found) for kind, found in lacking.items()})
    counts["clean"] += not any(lacking.values())
    if flagged or any(lacking.values()):
        print(f"  {rows[0]['writer']}: the judge lists {lacking}; code marked {flagged}")


def show(setting: Bench, rows: list[dict], folder: Path) -> None:
    relay, counts = Relay(folder), Counter()
    for own in grouped(rows, "writer").values():
        with scratch_vault(setting) as lime:
            provider = providers.save(lime, providers.Setup("Relay", relay.url, "relay"))
            consent.grant(lime, provider, set(DataKind))
            sort(lime, own, counts)
            compose(lime, own, relay, counts)
    if relay.unanswered:
        print(
            f"{len(set(relay.unanswered))} requests wait in {folder}. Answer them, and run again."
        )
        return
    model, code, named = (counts[n] / len(rows) for n in ("by the model", "by code", "category"))
    print(f"  placed right by the model {model:.1%} (aim 92%)   baseline, by code: {code:.1%}")
    print(f"  category right {named:.1%}; plans rejected: {counts['plans rejected']}")
    print(
        f"  chapters with nothing that their fragments lack: {counts['clean']} of "
        f"{counts['chapters']} (aim: all); rejected: {counts['chapters rejected']}\n"
        f"  the judge lists {counts['names']} names, {counts['numbers']} numbers and "
        f"{counts['events']} events in {counts['paragraphs']} paragraphs\n"
        f"  code marked {counts['flagged']} names and numbers, and {counts['uncited']} paragraphs"
    )
