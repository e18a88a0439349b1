"""Scripted answers for the model that reads notes and themes."""

import json
import re

from support.provider import Turn


def numbers_in(asked):
    """The number of each note in a request, by its text."""
    found = re.findall(r'<note n="(\d+)"[^>]*>(.*?)</note>', asked, re.DOTALL)
    return {text: int(number) for number, text in found}


def quoted(asked, words):
    number = next(n for text, n in numbers_in(asked).items() if words in text)
    return {"note": number, "quote": words}


def findings(call, *pairs, views=()):
    """Each pair is a kind, words of the older note, words of the newer, and perhaps a summary."""
    asked = call.request.messages[0].content
    found = [
        {"kind": kind, "older": quoted(asked, older), "newer": quoted(asked, newer)}
        | {"summary": "".join(summary)}
        for kind, older, newer, *summary in pairs
    ]
    return Turn(json.dumps({"pairs": found, "views": [quoted(asked, view) for view in views]}))


def across(call, text, *quotes, name="Theme {}"):
    asked = call.request.messages[0].content
    names = [{"theme": n + 1, "name": name.format(n + 1)} for n in range(len(call.given.themes))]
    inferred = {"text": text, "quotes": [quoted(asked, words) for words in quotes]}
    return Turn(json.dumps({"names": names, "insights": [inferred]}))
