"""Rules from the changes tracked in documents, where each changed paragraph has a vote."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from lime_desktop.core.vocabulary import Kind
from lime_desktop.taste import rules_from_edits
from lime_desktop.taste.checks import ShortParagraphs, is_about_the_whole
from lime_desktop.taste.edit_alignment import Edit, Pair
from lime_desktop.taste.proposed_rules import Evidence, ProposalKind, ProposedRule

_LONGEST = 5000


def suggest(paragraphs: Iterable[tuple[str, Kind | None, str, str]]) -> Iterator[ProposedRule]:
    """Takes, for each change, its document's id and kind, and the paragraph before and after."""
    edits = [
        Edit(Pair(f"{source_id} {place}", kind, before, after, ((0, len(before)),)))
        for place, (source_id, kind, before, after) in enumerate(paragraphs)
        if len(before) + len(after) <= _LONGEST
    ]
    # A client's editor is not held to the writer's own habits, so no pieces speak against them.
    for found in rules_from_edits.suggest(edits, own=()):
        check = found.check
        if check and not (is_about_the_whole(check) or isinstance(check, ShortParagraphs)):
            evidence = tuple(
                Evidence(one.before, one.after, source_id=str(one.draft_id).split()[0])
                for one in found.evidence
            )
            yield replace(found, sort=ProposalKind.TRACKED, evidence=evidence)
