"""With no model: whether a changing note retires an earlier one or asks, and what else it does."""

from collections import Counter
from itertools import groupby

from benchmarks.corpus import Bench, cached, labelled, scratch_vault
from lime_desktop.app.inbox import learning
from lime_desktop.app.jobs import consolidating, distilling, indexing
from lime_desktop.app.library import item_history, library
from lime_desktop.app.lime import Lime
from lime_desktop.core.clock import parse_moment
from lime_desktop.core.vocabulary import Authorship
from lime_desktop.drafts import proposal_store
from lime_desktop.importers.intake import Item
from support.inbox import waiting_contradictions, waiting_insights

GROUPS = {"delete": "ends", "preference_update": "ends", "value_update": "values"}


def follow(lime: Lime, rows: list[dict]) -> Counter:
    """Save one person's rows in order. A conflict is left unanswered, as it might be."""
    counts, row_of, seen = Counter(), {}, set()
    for row in rows:
        item = Item(row["text"], at=parse_moment(row["at"]), origin_id=row["id"])
        source = library.add(lime, item, library.Filing("personal", Authorship.NOTE))
        row_of[source.id] = row
        versions = (chapter.version for chapter in item_history.history(lime, source.id))
        retired = {
            version.fact.source.origin_id
            for version in versions
            if version.successor and version.successor.source.id == source.id
        }
        distilling.distil(lime)
        new = [c for c in waiting_contradictions(lime, "personal") if c.id not in seen]
        seen.update(conflict.id for conflict in new)
        asked = {conflict.earlier.source.origin_id for conflict in new}
        group = GROUPS.get(row["label"], "others")
        counts.update([group, "rows"])
        counts[f"{group} caught"] += row["changes"] in retired | asked
        counts[f"{group} retired"] += row["changes"] in retired
        counts["others asked"] += group == "others" and bool(asked)
        counts["wrongly retired"] += len(retired - {row["changes"]})
    indexing.index(lime)
    consolidating.consolidate(lime)
    learning.refresh(lime, "personal")
    with lime.vault.read() as db:
        quoted = {e.source_id for p in proposal_store.waiting(db, "personal") for e in p.evidence}
    cards = waiting_insights(lime, "personal")
    quoted |= {source.id for card in cards for source in card.insight.sources}
    counts["small talk"] = sum(row["label"] == "nothing" for row in rows)
    counts["small talk proposed"] = sum(row_of[one]["label"] == "nothing" for one in quoted)
    return counts


def show_changes(setting: Bench, name: str, rows: list[dict]) -> None:
    counts = Counter()
    for _, own in groupby(sorted(rows, key=lambda row: row["person"]), lambda row: row["person"]):
        with scratch_vault(setting) as lime:
            counts += follow(lime, list(own))
    print(f"\n{name}")
    for figure, part, whole in (
        ("delete, preference_update: retired or asked", "ends caught", "ends"),
        ("  of which retired", "ends retired", "ends"),
        ("value_update: retired or asked", "values caught", "values"),
        ("rows retired that the label does not name", "wrongly retired", "rows"),
        ("other rows that raise a conflict", "others asked", "others"),
        ("small talk quoted by a proposal", "small talk proposed", "small talk"),
    ):
        print(
            f"  {figure:<48}{counts[part]:>4} of {counts[whole]:<4}",
            f"{counts[part] / counts[whole]:7.1%}",
        )


def main() -> None:
    setting, held_out = cached(__doc__), labelled("changes_held_out.jsonl")
    show_changes(setting, "Memora", setting.rows("changes.jsonl"))
    show_changes(
        setting, "Model-labelled, used in development", labelled("changes_development.jsonl")
    )
    show_changes(setting, "Model-labelled, held out", held_out)


if __name__ == "__main__":
    main()
