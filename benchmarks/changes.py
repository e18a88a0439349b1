"""Whether a note that changes an earlier one retires it or asks, and what else gets disturbed."""

from collections import Counter
from itertools import groupby
from pathlib import Path
from threading import Event

from benchmarks.corpus import Bench, cached, labelled, report, scratch_vault
from lime_desktop.app.inbox import learning
from lime_desktop.app.jobs import consolidating, distilling, fact_reading, indexing
from lime_desktop.app.library import item_history, library
from lime_desktop.app.lime import Lime
from lime_desktop.app.models import job_models
from lime_desktop.core.clock import parse_moment
from lime_desktop.core.vocabulary import Authorship
from lime_desktop.drafts import proposal_store
from lime_desktop.importers.intake import Item
from lime_desktop.memory.store.statements import Statement
from lime_desktop.memory.upkeep.fact_patterns import Narrator, statements_in
from lime_desktop.memory.upkeep.fact_readings import statement_of
from lime_desktop.promptlets.calls import RouteSubject
from lime_desktop.text.measure import language_of
from lime_desktop.text.terms import content_terms
from support.inbox import waiting_contradictions, waiting_insights

HERE = Path(__file__).parent
GROUPS = {"delete": "ends", "preference_update": "ends", "value_update": "values"}


def follow(lime: Lime, rows: list[dict], with_model: bool) -> Counter:
    """Save one person's rows in order. A conflict is left unanswered, as it might be."""
    counts, row_of, seen = Counter(), {}, set()
    for row in rows:
        item = Item(row["text"], at=parse_moment(row["at"]), origin_id=row["id"])
        source = library.add(lime, item, library.Filing("personal", Authorship.NOTE))
        row_of[source.id] = row
        while with_model and fact_reading.read_notes(lime, Event()):
            pass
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
    lime.preferences.hold(minimal=True)  # The model has read all that it is going to.
    consolidating.consolidate(lime)
    learning.refresh(lime, "personal")
    with lime.vault.read() as db:
        quoted = {e.source_id for p in proposal_store.waiting(db, "personal") for e in p.evidence}
    cards = waiting_insights(lime, "personal")
    quoted |= {source.id for card in cards for source in card.insight.sources}
    counts["small talk"] = sum(row["label"] == "nothing" for row in rows)
    counts["small talk proposed"] = sum(row_of[one]["label"] == "nothing" for one in quoted)
    return counts


def show_changes(setting: Bench, name: str, rows: list[dict], with_model: bool = False) -> None:
    counts = Counter()
    for _, own in groupby(sorted(rows, key=lambda row: row["person"]), lambda row: row["person"]):
        with scratch_vault(setting) as lime:
            counts += follow(lime, list(own), with_model)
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


def is_correct(said: Statement, truth: list[str]) -> bool:
    """It has the label's relation and polarity, and names the label's thing."""
    relation, sign, thing = truth
    is_same = (said.relation, said.positive) == (relation, sign == "+")
    return is_same and bool(said.value & set(content_terms(thing)))


def show_extractions(lime: Lime) -> None:
    lines = (HERE / "extractions.tsv").read_text("utf-8").splitlines()
    card, counts = job_models.local_writer(lime), Counter()
    for sentence, *truth in (line.split("\t") for line in lines if not line.startswith("#")):
        if language_of(sentence) not in card.languages:
            continue
        teller, whole = Narrator("", lime.clock(), True), (0, len(sentence))
        answer = fact_reading.ask(lime, sentence, RouteSubject(None), Event())
        by_model = (
            [said] if answer and (said := statement_of(answer, sentence, whole, teller)) else []
        )
        by_rules = statements_in(sentence, whole, teller)
        counts.update(sentences=1, facts=bool(truth), valid=bool(answer))
        counts["quoted"] += bool(answer and answer.quote and answer.quote in sentence)
        for way, found in (
            ("model", by_model),
            ("rules", by_rules),
            ("both", by_rules or by_model),
        ):
            right = sum(bool(truth) and is_correct(said, truth) for said in found)
            counts.update({f"{way} found": bool(right), f"{way} wrong": len(found) - right})
    print(f"\n{card.title} on {counts['sentences']} sentences, {counts['facts']} with a fact")
    report("answers that are valid / quoted", f"{counts['valid']} / {counts['quoted']}", "-")
    rules = f"{counts['rules found']} / {counts['rules wrong']}, rules alone"
    for figure, way in (("the model", "model"), ("rules, then the model", "both")):
        report(
            f"{figure}: correct / wrong",
            f"{counts[f'{way} found']} / {counts[f'{way} wrong']}",
            rules,
        )


def main() -> None:
    setting, held_out = cached(__doc__), labelled("changes_held_out.jsonl")
    show_changes(setting, "Memora", setting.rows("changes.jsonl"))
    show_changes(
        setting, "Model-labelled, used in development", labelled("changes_development.jsonl")
    )
    show_changes(setting, "Model-labelled, held out", held_out)
    show_changes(setting, "The same, with the local model reading", held_out, with_model=True)
    with scratch_vault(setting) as lime:
        show_extractions(lime)


if __name__ == "__main__":
    main()
