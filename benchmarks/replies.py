"""How often a reply is cleaned, turned away, repaired or left alone as it should be."""

import tempfile
from collections import defaultdict
from contextlib import closing
from pathlib import Path

from benchmarks.corpus import PASSPHRASE, labelled
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.library import library
from lime_desktop.app.lime import Lime
from lime_desktop.app.vault.opening import VaultAccess
from lime_desktop.app.vault.places import Places
from lime_desktop.app.voice import voice
from lime_desktop.core.vocabulary import Action
from lime_desktop.text.measure import count_han
from support.hub import running
from support.provider import FakeProvider, Turn
from support.writer import add_provider, write


def judged(lime: Lime, server: FakeProvider, case: dict) -> tuple[str, bool]:
    draft, page = OpenDraft.new(lime, "personal"), case.get("page", "")
    draft.save(page)
    rule = voice.add_rule(lime, "personal", case["rule"]) if "rule" in case else None
    reply = case.get("reply") or case.get("text") or "Done."
    server.script = [Turn(reply)]
    request = case.get("request") or ("写一句" if count_han(reply) else "A line")
    outcome = write(lime, request, draft, action=Action.REVISE if page else Action.DRAFT)
    if rule:
        library.forget(lime, rule.id)
    if "sets_aside" in case:
        is_used = any(i.text == case["rule"] for i in outcome.prepared.brief.evidence)
        sort = "the writer sets a rule aside" if case["sets_aside"] else "pasted text does not"
        return sort, is_used != case["sets_aside"]
    if "keep" in case:
        sort = "a harmful repair is not made" if case["keep"] else "a harmless one is"
        return sort, (draft.text == reply) == case["keep"]
    if case["want"] is None:
        return "what is not the piece stays off the page", draft.text == page
    is_whole = case["want"].strip() == reply.strip()
    sort = "what only looks so is kept" if is_whole else "chatter is taken off"
    return sort, draft.text == case["want"].strip()


def main() -> None:
    results: defaultdict[str, list[bool]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as home, running(FakeProvider()) as server:
        places = Places(Path(home), Path(home, "models"))
        with closing(VaultAccess(places).open(PASSPHRASE)) as lime:
            add_provider(lime, server)
            for case in labelled("replies.jsonl"):
                sort, is_right = judged(lime, server, case)
                results[sort].append(is_right)
    for sort, each in results.items():
        print(f"{sort:<45}{sum(each)} of {len(each)}")


if __name__ == "__main__":
    main()
