"""The writer's recent edits, as before-and-after examples in a brief."""

from collections.abc import Iterator
from hashlib import sha256
from itertools import chain, islice, zip_longest

from lime_desktop.app.drafts.context.scope import BriefScope
from lime_desktop.app.lime import Lime
from lime_desktop.brief.gaps import gaps_in
from lime_desktop.brief.values import EDIT_SWITCH, Influence, Role
from lime_desktop.drafts import outcomes
from lime_desktop.taste.edit_alignment import Pair
from lime_desktop.taste.edit_examples import Example, examples
from lime_desktop.text.measure import estimate_tokens, language_of
from lime_desktop.vault.database import Db
from lime_desktop.voice.habits import measure

_DRAFTS_TRIED = 12
_LONGEST = 30_000


def influences(lime: Lime, db: Db, scope: BriefScope, except_draft: str | None) -> list[Influence]:
    """One from each recent draft in turn, newest first. `except_draft` is left out."""
    budget = scope.budget
    if not budget.edits:
        return []
    edited = (
        d
        for d in outcomes.edited(db, scope.space.id, scope.kind, _DRAFTS_TRIED)
        if d != except_draft
    )
    # Clearing an example takes work, so each draft is read only as far as it is needed.
    each_draft = (_of_draft(lime, db, scope, draft_id) for draft_id in edited)
    by_draft = (chain([first], rest) for rest in each_draft if (first := next(rest, None)))
    rounds = zip_longest(*islice(by_draft, budget.edits))
    chosen: list[Influence] = []
    left = budget.edit_tokens
    for influence in (influence for each in rounds for influence in each if influence):
        if (cost := estimate_tokens(influence.replaced + influence.text)) <= left:
            chosen.append(scope.screen(influence))
            left -= cost
        if len(chosen) == budget.edits:
            break
    return chosen


def _of_draft(lime: Lime, db: Db, scope: BriefScope, draft_id: str) -> Iterator[Influence]:
    for pair in chain(outcomes.pairs(db, draft_id), outcomes.rejections(db, draft_id, True)):
        is_short = len(pair.before) + len(pair.after) <= 2 * _LONGEST
        if is_short and language_of(pair.after) == scope.language:
            for example in _examples(lime, db, scope, pair):
                switch = _switch(draft_id, example)
                if switch not in scope.muted and not scope.clearance.edit_bar(
                    f"{example.before}\n\n{example.after}", draft_id
                ):
                    yield Influence(
                        Role.EDIT,
                        example.after,
                        scope.clearance.facts_behind(draft_id),
                        switch,
                        replaced=example.before,
                        edited_draft=draft_id,
                    )


def _examples(lime: Lime, db: Db, scope: BriefScope, pair: Pair) -> list[Example]:
    known: dict[Pair, list[Example]] = lime.profiles.of(db, scope.space.id).cached("edits", dict)
    if (found := known.get(pair)) is None:
        if len(known) > 4 * _DRAFTS_TRIED:
            known.clear()
        # As with samples, the voice shows most where the writer speaks of themselves.
        found = known[pair] = sorted(examples(pair, gaps_in), key=lambda one: not _is_personal(one))
    return found


def _is_personal(example: Example) -> bool:
    return measure(example.after).value("first_person") > 0


def _switch(draft_id: str, example: Example) -> str:
    """It names the model's words, so an example stays off while the writer goes on editing."""
    return f"{EDIT_SWITCH}{draft_id}:{sha256(example.before[:60].encode()).hexdigest()[:8]}"
