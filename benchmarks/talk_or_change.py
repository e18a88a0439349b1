"""How often Enter takes the button that the writer meant, on model-labelled requests."""

import argparse
from pathlib import Path

from lime_desktop.brief.talk_or_change import expects_talk
from lime_desktop.text.measure import language_of_sentence


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--set", choices=("development", "held_out"), default="development")
    path = Path(__file__).with_name(f"talk_or_change_{parser.parse_args().set}.tsv")
    rows = [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]
    guessers = {
        "Lime": lambda request: expects_talk(request, has_text=True),
        "a question mark means talk": lambda request: "?" in request or "？" in request,
    }
    for language in ("en", "zh"):
        own = [row for row in rows if language_of_sentence(row[1]) == language]
        for name, guess in guessers.items():
            right = sum(guess(request) == (label == "talk") for label, request in own)
            print(f"{language}  {name:<28} {right} of {len(own)}  {right / len(own):.1%}")


if __name__ == "__main__":
    main()
