"""Rules as editors write them. One is checked if every breaching text is marked."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import Any

from benchmarks.likeness.caller import Model, vault_for
from benchmarks.reading.shared import rows, tokens_so_far
from lime_desktop.app.lime import Lime
from lime_desktop.app.voice import rule_readings, voice
from lime_desktop.core.errors import LimeError
from lime_desktop.memory.store.spaces import PERSONAL
from lime_desktop.taste.layout import Layout
from lime_desktop.taste.readings import RuleReading
from lime_desktop.taste.rule_parser import checks_of

_AT_ONCE = 10


def measure(model: Model, _: Path, which: str) -> Counter[str]:
    cases, counts = rows("rules", which), Counter[str]()
    for start in range(0, len(cases), _AT_ONCE):
        with vault_for(model) as lime:
            batch = {
                voice.add_rule(lime, PERSONAL, c["rule"]).id: c
                for c in cases[start : start + _AT_ONCE]
            }
            arms = {"code": _readings(lime)}
            rule_readings.read_locally(lime, PERSONAL, Event())
            listed = voice.overview(lime, PERSONAL, "en").rules
            arms["with the local model's words agreed to"] = {
                rule.source.id: RuleReading(rule.suggested_checks)
                if rule.suggested_checks
                else rule.reading
                for rule in listed
            }
            model.at_desks(f"compiler-{start // _AT_ONCE % 2 + 1}")
            with suppress(LimeError):
                rule_readings.compile_rules(lime, rule_readings.prepare(lime, PERSONAL), Event())
            arms["capable"] = _readings(lime)
            counts.update(tokens_so_far(lime))
        for rule_id, case in batch.items():
            found = {arm: readings[rule_id] for arm, readings in arms.items()}
            found["the parser for requests"] = RuleReading(checks_of(case["rule"]), is_whole=True)
            counts.update(
                {
                    f"{case['language']} mechanical": case["mechanical"],
                    "harmless texts": len(case["harmless"]),
                }
            )
            for arm, reading in found.items():
                counts.update({f"{arm}: {name}": count for name, count in _scored(case, reading)})
    return counts


def _readings(lime: Lime) -> dict[str, RuleReading]:
    return {rule.source.id: rule.reading for rule in voice.overview(lime, PERSONAL, "en").rules}


def _scored(case: dict[str, Any], reading: RuleReading) -> Iterator[tuple[str, int]]:
    def is_marked(text: str) -> bool:
        return any(check.breaches(Layout(text)) for check in reading.checks)

    is_caught, is_whole = (
        all(map(is_marked, case["breaching"])),
        reading.is_whole and bool(reading.checks),
    )
    yield f"{case['language']} checked", case["mechanical"] and is_caught
    yield "harmless texts marked", sum(map(is_marked, case["harmless"]))
    yield "can be shown as followed", is_whole
    yield "shown as followed while broken", is_whole and not is_caught
