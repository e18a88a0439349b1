"""How often a request that brings its own notes is given passages of a blog, wanted or not.

An everyday request is about nothing in the blog, so any recalled passage counts against Lime.
An on-subject request follows up one post, and should be given a passage of that post.
"""

import argparse
import os
import shutil
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from benchmarks.corpus import Bench, labelled, report
from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.drafts.preparation import prepare
from lime_desktop.app.drafts.request import Ask
from lime_desktop.app.jobs import indexing
from lime_desktop.app.library import importing, library
from lime_desktop.app.lime import Lime
from lime_desktop.app.vault.places import Places
from lime_desktop.brief.values import Role
from lime_desktop.core.vocabulary import Authorship, Mode
from lime_desktop.inference.model_folder import ModelFolder

BLOGS = {
    "development": (("squires", "en"), ("byjp", "en"), ("ryan4yin", "zh")),
    "held_out": (("balter", "en"), ("yihui", "en"), ("yihui", "zh"), ("miles", "zh")),
}


def build(setting: Bench, author: str, language: str) -> None:
    """Imports the author's posts as Markdown files. The vault is kept between runs."""
    folder = setting.places.home / "posts"
    folder.mkdir(parents=True, exist_ok=True)
    for post in setting.rows(f"writers/blogs-{language}.jsonl"):
        if post["author"] == author:
            name = Path(post["path"].replace("/", "-")).with_suffix(".md")
            (folder / name).write_text(post["text"], "utf-8")
    with closing(setting.open()) as lime:
        importing.import_paths(lime, [folder], library.Filing("personal", Authorship.MINE))
        indexing.index(lime)


def opened(setting: Bench) -> Iterator[tuple[str, Lime]]:
    """A copy of the vault, with the embedder and without."""
    with tempfile.TemporaryDirectory() as scratch:
        home = shutil.copytree(setting.places.home, Path(scratch, "home"))
        for way, models in (("embedder", setting.places.models), ("no model", Path(scratch))):
            with closing(Bench(setting.data, Places(home, models)).open()) as lime:
                yield way, lime


def quoted_files(lime: Lime, request: str, mode: Mode) -> list[str]:
    brief = prepare(lime, OpenDraft.new(lime, "personal"), Ask(request, mode=mode)).brief
    lines = (line for line in brief.lines if line.influence.role is Role.MATERIAL and line.sent)
    found = (library.show(lime, line.influence.sources[0]).source for line in lines)
    return [Path(source.origin).name for source in found]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder of public data")
    parser.add_argument("--cache", type=Path, default=Path(tempfile.gettempdir(), "lime-benchmark"))
    parser.add_argument("--set", choices=BLOGS, default="development")
    parser.add_argument("--mode", type=Mode, choices=Mode, default=Mode.ECONOMY)
    parser.add_argument("--list", action="store_true", help="print each request that goes wrong")
    options = parser.parse_args()
    models = Places.from_environment(os.environ).models
    if not ModelFolder(models).has("embedder"):
        sys.exit("First run `lime models install embedder`.")

    cache, outcomes = Bench(options.data, Places(options.cache, models)), defaultdict(list)
    requests = labelled(f"everyday_{options.set}.jsonl") + labelled(
        f"on_subject_{options.set}.jsonl"
    )
    for author, language in BLOGS[options.set]:
        setting = cache.at(f"blog-{author}-{language}")
        build(setting, author, language)
        own = [
            r for r in requests if (r.get("author", author), r["language"]) == (author, language)
        ]
        for way, lime in opened(setting):
            for row in own:
                files = quoted_files(lime, row["request"], options.mode)
                if "piece" in row:
                    figure, is_given = "on subject, given its post", row["piece"] in " ".join(files)
                else:
                    figure, is_given = "everyday, given any passage", bool(files)
                for group in ("all", f"{author}, {language}"):
                    outcomes[figure, way, group].append(is_given)
                if options.list and is_given != ("piece" in row):
                    print(f"{way}, {author}: {row['request'][:80]!r} {files}")

    for (figure, way, group), given in sorted(outcomes.items()):
        label = f"{figure}: {way}" if group == "all" else f"  {group}"
        report(label, f"{sum(given)} of {len(given)}, {sum(given) / len(given):.0%}", "-")


if __name__ == "__main__":
    main()
