"""The sets, the judges' prompts, and the cost of a call."""

import json
import tomllib
from pathlib import Path
from typing import Any

from lime_desktop.app.lime import Lime

PROMPTS = tomllib.loads(Path(__file__).with_name("prompts.toml").read_text(encoding="utf-8"))


def rows(name: str, which: str) -> list[dict[str, Any]]:
    lines = Path(__file__).with_name(f"{name}_{which}.jsonl").read_bytes().splitlines()
    return [json.loads(line) for line in lines]


def tokens_so_far(lime: Lime) -> dict[str, int]:
    """As the Sent page estimates them."""
    with lime.vault.read() as db:
        sent, written = db.rows("SELECT total(input_tokens), total(output_tokens) FROM sent")[0]
    return {"capable: tokens read": int(sent), "capable: tokens written": int(written)}
