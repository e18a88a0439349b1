"""Draft in every arm, have the drafts judged blind, and report each arm beside a rival.

With --relay, run it again after each round of answers, until none is waiting.
"""

import argparse
import json
import sys
from dataclasses import asdict
from pathlib import Path

from benchmarks.likeness import arms, judging, report
from benchmarks.likeness.caller import Model, stop_if_waiting, vault_for
from benchmarks.likeness.writers import SETS, writers
from benchmarks.relay import Relay


def main() -> None:
    options = _options()
    if options.relay:
        relay = Relay(options.relay)
        drafter = judge = Model(relay.url, "relay", relay=relay)
    else:
        drafter, judge = (Model(*named, sys.stdin.readline().strip()) for named in options.provider)
    every = writers(options.data, options.set, options.draw)
    drafts = [
        draft
        for turn, writer in enumerate(every)
        for draft in arms.drafts_of(drafter, writer, options.arms, turn)
    ]
    stop_if_waiting(drafter)
    if options.drafts:
        lines = (json.dumps(asdict(draft), ensure_ascii=False) + "\n" for draft in drafts)
        options.drafts.write_text("".join(lines), encoding="utf-8")
    drafts = [draft for draft in drafts if options.every_take or ", choice" not in draft.arm]
    rankings = []
    with vault_for(judge) as lime:
        for writer in every:
            own = [draft for draft in drafts if draft.writer == writer.name]
            rankings += judging.rankings(judge, lime, writer, own)
    stop_if_waiting(judge)
    for rival in options.rivals:
        print("\n".join(report.table(every, drafts, rankings, rival)), end="\n\n")


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder of public data")
    parser.add_argument("--set", choices=SETS, default="development")
    parser.add_argument(
        "--arms",
        nargs="+",
        choices=[*arms.USUAL, *arms.CHANGES, arms.REVISED, arms.GUIDE, arms.CONTRAST],
        default=arms.USUAL,
    )
    parser.add_argument("--draw", type=int, default=0, help="which pieces are in the Library")
    parser.add_argument("--rivals", nargs="+", default=[arms.PASTING], help="a table for each")
    parser.add_argument("--every-take", action="store_true", help="judge Premium's others too")
    parser.add_argument("--drafts", type=Path, help="a file to write the drafts to")
    way = parser.add_mutually_exclusive_group(required=True)
    way.add_argument("--relay", type=Path, metavar="FOLDER")
    way.add_argument(
        "--provider",
        nargs=2,
        action="append",
        metavar=("URL", "MODEL"),
        help="twice: the drafter, then the judge. Their keys are lines of standard input",
    )
    options = parser.parse_args()
    if options.provider and len(options.provider) != 2:
        parser.error("give --provider twice: the drafter, then the judge")
    return options


if __name__ == "__main__":
    main()
