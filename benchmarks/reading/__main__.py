"""Run it again after each round of answers at the relay, until none is waiting."""

import argparse
from pathlib import Path

from benchmarks.likeness.caller import Model, stop_if_waiting
from benchmarks.reading import edits, guides, rules, style_guides
from benchmarks.relay import Relay

PARTS = {"rules": rules, "style_guides": style_guides, "guides": guides, "edits": edits}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("--data", type=Path, required=True, help="the folder of public data")
    parser.add_argument("--relay", type=Path, required=True, metavar="FOLDER")
    parser.add_argument("--set", choices=("development", "held_out"), default="development")
    options = parser.parse_args()
    relay = Relay(options.relay)
    model = Model(relay.url, "relay", relay=relay)
    counts = PARTS[options.part].measure(model, options.data, options.set)
    stop_if_waiting(model)
    print("\n".join(f"{name:<64} {count}" for name, count in sorted(counts.items())))


if __name__ == "__main__":
    main()
