"""What search finds of the relevant memories, and what an economy brief is given."""

import json
import shutil
import tempfile
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from statistics import mean

from benchmarks.corpus import Bench, cached, grouped, report
from benchmarks.recall_baselines import Baselines
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.preparation import prepare
from lime_desktop.app.drafts.request import Ask
from lime_desktop.app.jobs import consolidating, indexing
from lime_desktop.app.library import importing, library, searching
from lime_desktop.app.lime import Lime
from lime_desktop.app.vault.places import Places
from lime_desktop.brief.values import Role
from lime_desktop.core.vocabulary import Authorship
from lime_desktop.importers.intake import Item
from lime_desktop.text.measure import estimate_tokens, language_of

UNRELATED = Path(__file__).with_name("unrelated.txt").read_text("utf-8").splitlines()

Figures = defaultdict[str, list]


def note_ranking(figures: Figures, way: str, ranked: list[str], relevant: list[str]) -> None:
    first = next((place for place, one in enumerate(ranked, 1) if one in relevant), None)
    shares = (len(set(ranked[:top]) & set(relevant)) / len(set(relevant)) for top in (10, 8))
    figures[way].append((*shares, 1 / first if first else 0))


def searched(lime: Lime, query: str) -> list[str]:
    return [hit.source.origin_id for hit in searching.search(lime, "personal", query)]


def briefed(lime: Lime, request: str) -> tuple[set[str], int]:
    """The memories' ids in the file, and their tokens with their captions and marks."""
    brief = prepare(lime, OpenDraft.new(lime, "personal"), Ask(request)).brief
    lines = [line for line in brief.lines if line.influence.role is Role.MATERIAL and line.sent]
    found = {library.show(lime, line.influence.sources[0]).source.origin_id for line in lines}
    return found, sum(estimate_tokens(line.sent) for line in lines)


def own_vectors(lime: Lime, memories: list[dict], kept: Path) -> list[bytes]:
    """The baselines' vectors are of the speaker and the text, at a byte a dimension."""
    if not kept.exists():
        texts = [": ".join(filter(None, (m.get("speaker"), m["text"]))) for m in memories]
        kept.write_text("\n".join(lime.models.embed([text])[0].hex() for text in texts))
    return [bytes.fromhex(line) for line in kept.read_text().split()]


def run(setting: Bench, folder: Path, rankings: Figures, briefs: Figures) -> None:
    memories, questions = (
        [json.loads(line) for line in (folder / name).read_bytes().splitlines()]
        for name in ("memories.jsonl", "questions.jsonl")
    )
    unrelated = [t for t in UNRELATED if language_of(t) == language_of(memories[0]["text"])]
    with closing(setting.open()) as lime:
        filing = library.Filing("personal", Authorship.NOTE)
        importing.import_paths(lime, [folder / "memories.jsonl"], filing)
        indexing.index(lime)
        baselines = Baselines(
            memories, own_vectors(lime, memories, setting.places.home / "baseline")
        )
    with tempfile.TemporaryDirectory() as scratch:
        home = shutil.copytree(setting.places.home, Path(scratch, "home"))
        for way, models in (("Lime, no model", Path(scratch)), ("Lime", setting.places.models)):
            with closing(Bench(setting.data, Places(home, models)).open()) as lime:
                for question in questions:
                    query, relevant = question["query"], question["relevant"]
                    note_ranking(rankings, way, searched(lime, query), relevant)
                    found, tokens = briefed(lime, query)
                    briefs[way].append((bool(found & set(relevant)), tokens))
                    if way == "Lime":
                        vector = lime.models.embed_query(query)
                        for name, ranked in baselines.rankings(query, vector).items():
                            note_ranking(rankings, name, ranked, relevant)
                briefs[f"{way}: unrelated"] += [not briefed(lime, task)[0] for task in unrelated]
                if way == "Lime":
                    lime.preferences.hold(minimal=True)  # No reading: a chat's turns get none.
                    consolidating.consolidate(lime)
                    for question in questions:
                        ranked = searched(lime, question["query"])
                        note_ranking(rankings, "Lime, consolidated", ranked, question["relevant"])


def preferences(setting: Bench, rows: list[dict]) -> Figures:
    """Each request should bring up its note, with which it seldom shares a word."""
    memories, rankings = (
        [{"id": str(n), "text": r["note"]} for n, r in enumerate(rows)],
        Figures(list),
    )
    with closing(setting.open()) as lime:
        for memory in memories * (not library.count(lime, "personal")):
            item = Item(memory["text"], origin_id=memory["id"])
            library.add(lime, item, library.Filing("personal", Authorship.NOTE))
        indexing.index(lime)
        kept = setting.places.home / "baseline"
        baselines = Baselines(memories, own_vectors(lime, memories, kept))
        for number, request in enumerate(row["request"] for row in rows):
            ways = {"Lime": searched(lime, request)}
            ways |= baselines.rankings(request, lime.models.embed_query(request))
            for way, ranked in ways.items():
                note_ranking(rankings, way, ranked, [str(number)])
    return rankings


def show(name: str, rankings: Figures) -> None:
    print(f"\n{name}, {len(rankings['Lime'])} questions: recall@10, recall@8, MRR@10")
    for way, rows in sorted(rankings.items(), key=lambda pair: pair[0].startswith("Lime")):
        print(f"  {way:<50}" + "".join(f"{mean(c):8.3f}" for c in zip(*rows, strict=True)))


def main() -> None:
    cache = cached(__doc__)
    for vault, rows in grouped(cache.rows("preferences.jsonl"), "vault").items():
        show(f"preferences {vault}", preferences(cache.at(f"preferences-{vault}"), rows))
    for name in ("locomo", "madial"):
        rankings, briefs = Figures(list), Figures(list)
        for folder in sorted(cache.data.glob(f"recall/{name}-*")):
            run(cache.at(folder.name), folder, rankings, briefs)
        show(name, rankings)
        for way in ("Lime", "Lime, no model"):
            given, tokens = zip(*briefs[way], strict=True)
            left_alone = briefs[f"{way}: unrelated"]
            report(f"{way}: a relevant memory is in the brief", f"{mean(given):.1%}", "-")
            report("  their tokens, mean / most", f"{mean(tokens):.0f} / {max(tokens)}", "-")
            report("  unrelated tasks given none", f"{sum(left_alone)} of {len(left_alone)}", "-")


if __name__ == "__main__":
    main()
