"""Proofread, the editor's read and Tighten, on real posts with faults that a model has planted.

Run it again after each round of answers at the relay, until none is waiting.
"""

import argparse
import tomllib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.likeness.caller import Model, chat, judged, stop_if_waiting, vault_for
from benchmarks.likeness.writers import SETS, Writer, as_on_the_page, writers
from benchmarks.relay import Relay
from lime_desktop.app.drafts import conversation, draft_check, drafts, generation
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.request import Ask
from lime_desktop.app.library import library
from lime_desktop.app.lime import Lime
from lime_desktop.app.voice import voice
from lime_desktop.core.ids import new_id
from lime_desktop.core.vocabulary import Action, Authorship, Kind, Message
from lime_desktop.drafts.authorship import Author, Authored
from lime_desktop.drafts.version_store import Version
from lime_desktop.memory.store.spaces import PERSONAL
from lime_desktop.text.measure import count_words, estimate_tokens
from lime_desktop.text.passages import Span
from lime_desktop.text.replacements import Replacement, applied, by_word, narrowed

PROMPTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_POSTS, _TOKENS, _LEAST_WORDS, _LONG = 4, 1000, 300, 5000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder of public data")
    parser.add_argument("--relay", type=Path, required=True, metavar="FOLDER")
    parser.add_argument("--set", choices=SETS, default="development")
    options = parser.parse_args()
    relay = Relay(options.relay)
    model, counts = Model(relay.url, "relay", relay=relay), {"en": Counter(), "zh": Counter()}
    for writer in writers(options.data, options.set, 0):
        if writer.kind is Kind.ARTICLE:
            counts[writer.language].update(_measured(model, writer))
    stop_if_waiting(model)
    for language, found in counts.items():
        print("\n".join(f"{language}  {name:<44} {n}" for name, n in sorted(found.items())))


def _measured(model: Model, writer: Writer) -> Counter[str]:
    shown = (as_on_the_page(piece, _TOKENS) for piece in writer.unseen)
    posts, counts = [post for post in shown if count_words(post) >= _LEAST_WORDS], Counter[str]()
    with vault_for(model) as lime:
        for piece in writer.library:
            library.add(lime, piece, library.Filing(PERSONAL, Authorship.MINE))
        for post in posts[:_POSTS]:
            counts.update(dict(_proofread(model, lime, writer, post)))
        counts.update(_tighten(model, lime, writer))
        for post in posts[-_POSTS:]:
            counts.update(_read(model, lime, writer, post))
    return counts


def _planted(model: Model, lime: Lime, name: str, post: str) -> Any:
    """None while it waits for an answer."""
    return judged(model, lime, f"planter-{name}", PROMPTS[name].format(post=post))


def _faults(post: str, planted: list[dict[str, str]]) -> dict[Replacement, str]:
    """Each with its kind. One that cannot be placed is left out."""
    found: dict[Replacement, str] = {}
    for one in (one for one in planted if post.count(one["right"]) == 1):
        fault = narrowed(Replacement(post.index(one["right"]), one["right"], one["wrong"]))
        if fault and not any(fault.overlaps(other) for other in found):
            found[fault] = one.get("kind", "")
    return found


def _proofread(model: Model, lime: Lime, writer: Writer, post: str) -> Iterator[tuple[str, int]]:
    """An error is fixed only if the author's own words come back."""
    if (planted := _planted(model, lime, "errors", post)) is None:
        return
    errors = _faults(post, planted)
    draft = drafts.start(lime, PERSONAL, faulty := applied(post, errors))
    model.at_desks(f"proofreader-{writer.name}")
    reply = generation.write(lime, draft, Ask(action=Action.PROOFREAD, suggest=True)).answer
    drafts.decide(draft, [], accept=True)
    model.at_desks(f"chat-{writer.name}")
    plain = chat(lime, Message("user", PROMPTS["proofread"][writer.language].format(post=faulty)))
    yield "proofread: errors planted", len(errors)
    yield "proofread: words", count_words(post)
    for arm, text, output in (("Lime", draft.text, reply), ("a chat", plain, plain)):
        left = by_word(post, text)
        unfixed = [error for error in errors if any(_touch(error.span, one.span) for one in left)]
        others = (one for one in left if not any(_touch(one.span, e.span) for e in errors))
        sizes = (max(count_words(one.before), count_words(one.after), 1) for one in others)
        yield f"proofread, {arm}: fixed", len(errors) - len(unfixed)
        yield f"proofread, {arm}: other words changed", sum(sizes)
        yield f"proofread, {arm}: output tokens", estimate_tokens(output)
    drafts.delete(lime, draft.draft.id)


def _read(model: Model, lime: Lime, writer: Writer, post: str) -> Counter[str]:
    """A fault is found if a note quotes some of the words that were planted."""
    if (test := _planted(model, lime, "breaches", post)) is None:
        return Counter()
    faults, draft = _faults(post, test["faults"]), OpenDraft.new(lime, PERSONAL)
    content = Authored.by(Author.MODEL, applied(post, faults))
    draft.hold(Version(new_id(), Action.DRAFT, lime.clock(), content))
    drafts.set_notes(draft, test["notes"])
    rules = [voice.add_rule(lime, PERSONAL, rule) for rule in test["rules"]]
    marked = [mark.span for mark in draft_check.review(lime, draft).marks if mark.span]
    model.at_desks(f"editor-{writer.name}")
    turn = generation.write(lime, draft, Ask(action=Action.READ)).turn
    read = conversation.shown(lime, draft, turn).read
    counts = Counter({"read: notes": len(read.notes), "read: quotations dropped": read.unfound})
    counts["read: posts"] = 1
    for fault, kind in faults.items():
        start = fault.start + sum(
            len(f.after) - len(f.before) for f in faults if f.end <= fault.start and f != fault
        )
        span = start, start + len(fault.after)
        is_found = any(_touch(span, note.span) for note in read.notes)
        counts.update({f"read: {kind} planted": 1, f"read: {kind} found": is_found})
        counts["read, code's own checks: found"] += any(_touch(span, one) for one in marked)
    for rule in rules:
        library.forget(lime, rule.id)
    drafts.delete(lime, draft.draft.id)
    return counts


def _tighten(model: Model, lime: Lime, writer: Writer) -> Counter[str]:
    """A full rewrite that made the same changes would bill the whole of the resulting text."""
    text = ""
    for paragraph in (p for one in writer.unseen for p in as_on_the_page(one, 4000).split("\n\n")):
        text += f"{paragraph}\n\n" * (count_words(text) < _LONG)
    draft = drafts.start(lime, PERSONAL, text.strip())
    model.at_desks(f"tightener-{writer.name}")
    outcome = generation.write(lime, draft, Ask(action=Action.TIGHTEN, suggest=True))
    drafts.decide(draft, [], accept=True)
    drafts.delete(lime, draft.draft.id)
    return Counter(
        {
            "tighten: drafts": 1,
            "tighten: words": count_words(text),
            "tighten: words cut": -outcome.turn.words_added,
            "tighten: changes": outcome.turn.changes,
            "tighten: changes that could not be placed": outcome.turn.unfound,
            "tighten: output tokens": estimate_tokens(outcome.answer),
            "tighten: output tokens of a full rewrite": estimate_tokens(draft.text),
        }
    )


def _touch(one: Span, other: Span) -> bool:
    return one[0] <= other[1] and other[0] <= one[1]


if __name__ == "__main__":
    main()
