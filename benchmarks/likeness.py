"""Whether drafts come closer to their writer, by a judge and passages that Lime never sees."""

import argparse
import json
import os
import random
import re
import statistics
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Event

import numpy as np

from lime_desktop.app import (
    consent,
    drafting,
    finishing,
    library,
    providers,
    reviewing,
    voice,
    voices,
)
from lime_desktop.app.asking import Ask
from lime_desktop.app.drafts import OpenDraft
from lime_desktop.app.lime import Lime
from lime_desktop.app.opening import Entrance
from lime_desktop.app.places import Places
from lime_desktop.app.preparing import prepare
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import FOR_DRAFTING, Authorship, Kind, Message, Mode
from lime_desktop.inference.request import Delta, Ending, Finished
from lime_desktop.library.intake import Item
from lime_desktop.taste.layout import Layout
from lime_desktop.taste.reading import checks_of
from lime_desktop.text.measure import estimate_tokens
from lime_desktop.text.passages import opening
from lime_desktop.voice.copying import Originals, without

PROFILE = 10
TOPICS = {
    "en": (
        *("moving house", "a long train journey", "learning to swim late", "the first frost"),
        *("keeping a notebook", "a neighbour's garden", "getting up early", "cooking for one"),
        *("an old bicycle", "waiting in a queue", "a lost key", "taking a day off"),
    ),
    "zh": (
        "搬家",
        "一次长途火车",
        "学游泳",
        "第一场霜",
        "记笔记",
        "邻居的院子",
        "早起",
        "一个人做饭",
    ),
}
REQUEST = {"en": "Write a paragraph about {}.", "zh": "写一段话，谈谈{}。"}
PASTED = {
    "en": "Here is some of my writing:\n\n{}\n\nIn my style: {}",
    "zh": "这是我写的：\n\n{}\n\n用我的风格：{}",
}
RULES = {
    "en": ("No exclamation marks.", "Don’t say “important”."),
    "zh": ("不用感叹号。", "不说“重要”。"),
}


@dataclass(frozen=True)
class Written:
    text: str
    tokens_in: int
    tokens_out: int
    is_whole: bool
    breaks_a_rule: bool = False
    unmarked: bool = False


class Judge:
    """Cosine Delta over the commonest words and marks, which shares no code with Lime's scorer."""

    def __init__(self, held_out: dict[str, list[str]], language: str) -> None:
        self._token = re.compile(r"\S" if language == "zh" else r"[a-z']+|[^\w\s]")
        every = [text for texts in held_out.values() for text in texts]
        counts = Counter(token for text in every for token in self._tokens(text))
        self._words = [word for word, _ in counts.most_common(500)]
        rates = np.array([self._rates(text) for text in every])
        self._mean, self._spread = rates.mean(axis=0), rates.std(axis=0) + 1e-9
        self._authors = {a: self._direction(" ".join(texts)) for a, texts in held_out.items()}

    def score(self, author: str, text: str) -> float:
        return float(self._direction(text) @ self._authors[author])

    def _tokens(self, text: str) -> list[str]:
        return self._token.findall(text.lower().replace("’", "'"))

    def _rates(self, text: str) -> np.ndarray:
        counts = Counter(self._tokens(text))
        return np.array([counts[word] for word in self._words]) / max(counts.total(), 1)

    def _direction(self, text: str) -> np.ndarray:
        scores = (self._rates(text) - self._mean) / self._spread
        return scores / np.linalg.norm(scores)


def split(
    rows: list[dict], pick: random.Random
) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """For each author, ten passages for Lime, and for the judge all from their other works."""
    profiles, held_out = defaultdict(list), defaultdict(list)
    works = defaultdict(list)
    for row in rows:
        works[row["author"], row["work"]].append(row["text"])
    for (author, _), passages in pick.sample(sorted(works.items()), len(works)):
        room = PROFILE - len(profiles[author])
        (profiles if room else held_out)[author] += passages[: min(room, 3)] if room else passages
    return {author: profiles[author] for author in held_out}, held_out


def breaks(text: str, language: str) -> list[str]:
    layout = Layout(text)
    return [r for r in RULES[language] if any(check.breaches(layout) for check in checks_of(r))]


def bare(lime: Lime, prompt: str, language: str) -> Written:
    """One message and nothing else, as in a chat window."""
    prepared = prepare(lime, OpenDraft.new(lime, "personal"), Ask("x", kind=Kind.POST, plain=True))
    request = replace(prepared.request, messages=(Message("user", prompt),), not_to_copy=())
    parcel = prepared.parcel and replace(prepared.parcel, request=request)
    events = list(
        finishing.events(lime, replace(prepared, request=request, parcel=parcel), Event())
    )
    text = "".join(event.text for event in events if isinstance(event, Delta))
    is_whole = any(isinstance(e, Finished) and e.ending is Ending.DONE for e in events)
    return Written(
        text, estimate_tokens(prompt), estimate_tokens(text), is_whole, bool(breaks(text, language))
    )


def through_lime(lime: Lime, request: str, mode: Mode, language: str) -> Written:
    draft = OpenDraft.new(lime, "personal")
    try:
        outcome = drafting.write(lime, draft, Ask(request, mode=mode, kind=Kind.POST))
    except LimeError as error:
        if error.code != "empty_answer":
            raise
        return Written("", 0, 0, False)
    read = sum(estimate_tokens(m.content) for m in outcome.prepared.request.messages)
    broken = breaks(outcome.answer, language)
    marked = {mark.about for mark in reviewing.review(lime, draft).marks}
    return Written(
        outcome.answer,
        read * outcome.prepared.candidates,
        sum(map(estimate_tokens, (outcome.answer, *outcome.others))),
        outcome.complete,
        bool(broken),
        any(rule not in marked for rule in broken),
    )


def best_of(lime: Lime, drafts: Sequence[Written], language: str) -> Written:
    """Chosen as premium chooses, so that premium has only its brief to win by."""
    with lime.vault.read() as db:
        judge = voices.judge(lime, db, "personal", language)
    best = max(
        drafts,
        key=lambda d: (d.is_whole, not d.breaks_a_rule, judge.voiceprint.judge(d.text).score),
    )
    return replace(
        best,
        tokens_in=sum(d.tokens_in for d in drafts),
        tokens_out=sum(d.tokens_out for d in drafts),
    )


def author_s_drafts(
    lime: Lime,
    profile: list[str],
    topics: Sequence[str],
    plain: dict[str, list[Written]],
    options: argparse.Namespace,
) -> Iterator[tuple[str, str, Written]]:
    """A way at a time, so that the model can reuse its reading of the brief."""
    language = options.language
    for passage in profile:
        library.add(lime, Item(passage), library.Filing("personal", Authorship.MINE))
    for rule in RULES[language]:
        voice.add_rule(lime, "personal", rule)
    requests = {topic: REQUEST[language].format(topic) for topic in topics}
    for topic, request in requests.items():
        if topic not in plain:  # A plain prompt knows no author, so its drafts serve for them all.
            count = 3 if "premium" in options.ways else 1
            plain[topic] = [bare(lime, request, language) for _ in range(count)]
        yield "plain", topic, lime.random.choice(plain[topic])
        if "premium" in options.ways:
            yield "best of three plain", topic, best_of(lime, plain[topic], language)
    samples = "\n\n".join(opening(passage, 135) for passage in profile[:3])
    for way in options.ways:
        for topic in topics if way in ("economy", "premium") else topics[: options.fewer]:
            if way == "pasted":
                yield (
                    way,
                    topic,
                    bare(lime, PASTED[language].format(samples, requests[topic]), language),
                )
            else:
                yield way, topic, through_lime(lime, requests[topic], Mode(way), language)


def report(results: dict[str, dict[tuple[str, str], tuple[float, Written]]]) -> None:
    for way, rival in [*((way, "plain") for way in results), ("premium", "best of three plain")]:
        own = results.get(way, {})
        wins = [score > results[rival][pair][0] for pair, (score, _) in own.items()]
        if wins:
            drafts = [written for _, written in own.values()]
            beats = (
                "" if way == rival else f"beats {rival} {statistics.mean(wins):.0%} of {len(wins)}"
            )
            print(
                f"{way:<20}{beats:<42}"
                f"tokens {statistics.mean(d.tokens_in for d in drafts):5.0f} in "
                f"{statistics.mean(d.tokens_out for d in drafts):4.0f} out   "
                f"break a rule {statistics.mean(d.breaks_a_rule for d in drafts):4.0%}, "
                f"unmarked {sum(d.unmarked for d in drafts) if way in list(Mode) else '-'}",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder of public data")
    parser.add_argument("--language", choices=("en", "zh"), default="en")
    parser.add_argument("--topics", type=int, default=8, help="for each author")
    parser.add_argument("--fewer", type=int, default=2, help="topics for the ways with no aim")
    parser.add_argument("--ways", nargs="+", default=["pasted", *Mode])
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--provider", nargs=2, metavar=("URL", "MODEL"), help="its key is read from standard input"
    )
    options = parser.parse_args()
    key = sys.stdin.readline() if options.provider else ""
    pick, lines = (
        random.Random(options.seed),
        (options.data / "voice" / f"{options.language}.jsonl").read_bytes(),
    )
    profiles, held_out = split([json.loads(line) for line in lines.splitlines()], pick)
    judge, results = Judge(held_out, options.language), defaultdict(dict)
    plain: dict[str, list[Written]] = {}
    for number, (author, profile) in enumerate(profiles.items(), start=1):
        with tempfile.TemporaryDirectory() as home:
            places = Places(Path(home), Places.from_environment(os.environ).models)
            with closing(Entrance(places).open("only a benchmark")) as lime:
                lime.random.seed(pick.random())
                if options.provider:
                    provider = providers.save(
                        lime, providers.Setup("Judged", *options.provider, key=key)
                    )
                    consent.grant(lime, provider, FOR_DRAFTING)
                topics, originals = (
                    pick.sample(TOPICS[options.language], options.topics),
                    Originals(profile),
                )
                for way, topic, written in author_s_drafts(lime, profile, topics, plain, options):
                    fresh = without(written.text, originals.spans_in(written.text))
                    results[way][author, topic] = (
                        judge.score(author, fresh) if fresh.strip() else -1,
                        written,
                    )
                if options.provider:
                    providers.remove(lime, provider)
        print(f"After {number} of {len(profiles)} authors")
        report(results)


if __name__ == "__main__":
    main()
