"""Harper's grammar check. It takes over 150 MB and prints words, so it runs only in a worker."""

from collections.abc import Iterator
from typing import Any

import harper

from lime_desktop import bundled


class Grammar:
    def __init__(self) -> None:
        table = bundled.table("words/proofing")
        self._kinds_off = set(table["kinds_off"].split())
        self._linter = harper.Linter()
        self._linter.set_lint_config(dict.fromkeys(table["rules_off"].split(), False))

    def lints(self, line: str) -> Iterator[dict[str, Any]]:
        for rule, lints in self._linter.organized_lints(line, dedup=False).items():
            for lint in (lint for lint in lints if lint.lint_kind not in self._kinds_off):
                yield {
                    "span": (lint.span.start, lint.span.end),
                    "rule": rule,
                    "message": lint.message,
                    "corrections": [_corrected(lint, one) for one in lint.suggestions],
                }


def _corrected(lint: harper.Lint, suggestion: harper.Suggestion) -> str:
    is_added = suggestion.kind == harper.SuggestionKind.INSERT_AFTER
    return lint.problem_text * is_added + suggestion.replacement_text
