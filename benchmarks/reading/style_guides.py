"""Style guides, each with the rules that it has. A judge matches the proposals to them."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from threading import Event

from benchmarks.likeness.caller import Model, judged, vault_for
from benchmarks.reading.shared import PROMPTS, rows, tokens_so_far
from lime_desktop.app.inbox import queue, style_guides
from lime_desktop.app.inbox.style_guide_cards import StyleGuideCard
from lime_desktop.app.lime import Lime
from lime_desktop.core.errors import LimeError
from lime_desktop.memory.store.spaces import PERSONAL


def measure(model: Model, _: Path, which: str) -> Counter[str]:
    counts = Counter[str]()
    for case in rows("style_guides", which):
        with vault_for(model) as lime:
            path, waiting = lime.places.home / "guide.md", model.unanswered
            path.write_text(case["text"], encoding="utf-8")
            guide = style_guides.save(lime, PERSONAL, path)
            style_guides.read_here(lime, guide, Event())
            arms = {"code": _proposed(lime)}
            model.at_desks("guide-reader")
            with suppress(LimeError):
                style_guides.read_with_model(lime, style_guides.prepare(lime, guide), Event())
            arms |= {"capable": _proposed(lime)} if model.unanswered == waiting else {}
            counts.update(tokens_so_far(lime), **{f"{case['language']} rules": len(case["rules"])})
            expected = _numbered(one["rule"] for one in case["rules"])
            for arm, proposed in arms.items():
                prompt = PROMPTS["match_rules"].format(
                    guide=case["text"], expected=expected, proposed=_numbered(proposed)
                )
                if verdict := judged(model, lime, "guide-judge", prompt):
                    counts[f"{arm}: proposals"] += len(proposed)
                    counts.update(
                        {
                            f"{arm}: {case['language']} {name}": len(some)
                            for name, some in verdict.items()
                        }
                    )
    return counts


def _proposed(lime: Lime) -> list[str]:
    cards = queue.waiting(lime, PERSONAL).cards
    proposals = (card.proposal for card in cards if isinstance(card, StyleGuideCard))
    return [
        f"({one.sort.removeprefix('guide_')}{f', for {one.kind}' if one.kind else ''}) {one.text}"
        for one in proposals
    ]


def _numbered(lines: Iterable[str]) -> str:
    return "\n".join(f"{number}. {line}" for number, line in enumerate(lines, start=1))
