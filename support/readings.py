"""Readings for tests: code's of instructions, and what a capable model might answer."""

import json

from lime_desktop.taste.rule_parser import checks_by_precedence, checks_of


def standing(instructions):
    return checks_by_precedence((text, checks_of(text)) for text in instructions)


def trait(text, pieces, aspect="words"):
    """It quotes the first words of each of these pieces, which are given by number."""
    quotes = [{"piece": number, "quote": piece[:24]} for number, piece in pieces.items()]
    return {"aspect": aspect, "text": text, "quotes": quotes}


def shown_pieces(call):
    return {number: text for number, (_, text) in enumerate(call.given.pieces, start=1)}


def studied(call, text="You open on the thing itself."):
    return json.dumps({"traits": [trait(text, shown_pieces(call))]})


STYLE_GUIDE = """# Writing for Tinmill

Tinmill has ground flour since 1911. Our readers bake at home. Sound like a neighbour.

| Write | Don't write |
|---|---|
| bakers | customers |

- No exclamation marks.
- Keep titles under 8 words.
"""
GUIDE_ITEMS = [
    {"sort": "rule", "text": "No exclamation marks.", "quote": "No exclamation marks."},
    {"sort": "term", "text": "Say “bakers”, not “customers”.", "quote": "| bakers | customers |"},
    {"sort": "fact", "text": "Tinmill began in 1911.", "quote": "ground flour since 1911"},
    {"sort": "audience", "text": "Home bakers", "quote": "Our readers bake at home."},
    {"sort": "voice", "text": "Like a neighbour.", "quote": "Sound like a neighbour."},
]
