"""Whether rules learned from 30 of a real editor's paragraphs bring new drafts closer to theirs."""

import json
import random
from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from threading import Event
from unittest.mock import patch

from benchmarks.likeness.caller import Model, judged, vault_for
from benchmarks.reading.shared import PROMPTS, tokens_so_far
from lime_desktop.app.drafts import generation
from lime_desktop.app.drafts.context import edit_examples
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.request import Ask
from lime_desktop.app.inbox import learning, queue, subtler_rules
from lime_desktop.app.lime import Lime
from lime_desktop.app.models import consent, providers
from lime_desktop.core.vocabulary import FOR_DRAFTING, Kind
from lime_desktop.memory.store.spaces import PERSONAL
from support.hub import running
from support.inbox import waiting_rules
from support.provider import FakeProvider, Turn

_TO_LEARN_FROM, _JUDGED = 30, 10
_ARMS = ("no rules", "code's rules", "a model's rules too")

Paragraph = dict[str, str]


def measure(model: Model, data: Path, _: str) -> Counter[str]:
    rows = [json.loads(line) for line in (data / "edits.jsonl").read_bytes().splitlines()]
    counts = Counter[str]()
    for turn, editor in enumerate(sorted({row["editor"] for row in rows})):
        theirs = [row for row in rows if row["editor"] == editor]
        random.Random(editor).shuffle(theirs)
        held, waiting = theirs[_TO_LEARN_FROM:][:_JUDGED], model.unanswered
        with vault_for(model) as lime:
            _edit(lime, theirs[:_TO_LEARN_FROM])
            drafts = {}
            for place, arm in enumerate(_ARMS):
                if place == 2 and not _ask_the_model(model, lime, counts):
                    break
                while place and (cards := waiting_rules(lime, PERSONAL)):
                    counts[f"rules accepted: {arm}"] += bool(queue.accept(lime, cards[0].id))
                model.at_desks(f"redrafter-{(place + turn) % len(_ARMS) + 1}")
                drafts[arm] = [_redrafted(lime, paragraph) for paragraph in held]
            for number, paragraph in enumerate(held if model.unanswered == waiting else ()):
                counts.update(
                    _wins(model, lime, paragraph, {arm: drafts[arm][number] for arm in _ARMS})
                )
    return counts


def _edit(lime: Lime, paragraphs: Sequence[Paragraph]) -> None:
    """The drafts that the editor worked on come from a second provider, which replays them."""
    with running(FakeProvider()) as server:
        provider = providers.save(lime, providers.Setup("Replay", server.url, "replay"))
        consent.grant(lime, provider, FOR_DRAFTING)
        for paragraph in paragraphs:
            server.usual, draft = Turn(paragraph["before"]), OpenDraft.new(lime, PERSONAL)
            generation.write(
                lime, draft, Ask("The next passage", kind=Kind.STORY, provider="Replay")
            )
            learning.take_final(lime, draft, paragraph["after"])
        providers.remove(lime, provider)


def _ask_the_model(model: Model, lime: Lime, counts: Counter[str]) -> bool:
    model.at_desks("edit-reader")
    waiting, before = model.unanswered, Counter(tokens_so_far(lime))
    subtler_rules.ask(lime, subtler_rules.prepare(lime, PERSONAL), Event())
    counts.update(Counter(tokens_so_far(lime)) - before)
    return model.unanswered == waiting


def _redrafted(lime: Lime, paragraph: Paragraph) -> str:
    """Without examples of edits, so that the rules alone make the difference."""
    ask = Ask(PROMPTS["redraft"].format(text=paragraph["before"]), kind=Kind.STORY)
    with patch.object(edit_examples, "influences", lambda *_: []):
        return generation.write(lime, OpenDraft.new(lime, PERSONAL), ask).answer


def _wins(model: Model, lime: Lime, paragraph: Paragraph, drafts: dict[str, str]) -> Counter[str]:
    """Arms that wrote the same text tie."""
    texts = sorted(set(drafts.values()))
    random.Random(paragraph["before"]).shuffle(texts)
    lettered = dict(zip("ABC", texts, strict=False))
    shown = "\n\n".join(
        f'<draft letter="{letter}">\n{text}\n</draft>' for letter, text in lettered.items()
    )
    verdict = judged(
        model,
        lime,
        "edit-judge",
        PROMPTS["closest_edit"].format(real=paragraph["after"], drafts=shown),
    )
    counts = Counter(paragraphs=1)
    rank = (
        {lettered[letter]: place for place, letter in enumerate(verdict["ranking"])}
        if verdict
        else {}
    )
    for rival, arm in combinations(_ARMS, 2) if rank else ():
        lead = rank[drafts[rival]] - rank[drafts[arm]]
        counts[
            f"{arm} against {rival}: {'wins' if lead > 0 else 'losses' if lead else 'ties'}"
        ] += 1
    return counts
