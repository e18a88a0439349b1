"""Fits the direction, among the embedder's vectors, of notes that report a change."""

import numpy as np

from benchmarks.corpus import cached, labelled, scratch_vault
from lime_desktop import bundled
from lime_desktop.memory.store.vectors import unit_rows

SETS = ("followers_development.jsonl", "claims_held_out.jsonl")
SHRINKAGE = 0.01
HEADER = "# Written by benchmarks/followers_fitting.py: a signed byte a dimension, in hexadecimal."


def main() -> None:
    rows = [row for name in SETS for row in labelled(name)]
    changes = [row["later"]["text"] for row in rows if row["label"] == "change"]
    others = [row["earlier"]["text"] for row in rows]
    with scratch_vault(cached(__doc__)) as lime:
        texts, embedder = changes + others, lime.models.embedder_name()
        vectors = unit_rows([lime.models.embed([text])[0] for text in texts])
    apart = vectors[: len(changes)].mean(0) - vectors[len(changes) :].mean(0)
    direction = np.linalg.solve(np.cov(vectors.T) + SHRINKAGE * np.eye(len(apart)), apart)
    packed = (direction / np.abs(direction).max() * 127).round().astype(np.int8).tobytes()
    lines = packed.hex("\n", -48)
    name = embedder.rpartition(",")[0]
    fitted = f'{HEADER}\n\nembedder = "{name}"\ndirection = """\n{lines}\n"""\n'
    bundled.path("change_direction.toml").write_text(fitted, encoding="utf-8")


if __name__ == "__main__":
    main()
