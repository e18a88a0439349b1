"""Whether a judge can tell whose voice a guide describes, from pieces that were not studied."""

import random
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from string import ascii_uppercase

from benchmarks.likeness.caller import Model, judged, vault_for
from benchmarks.likeness.guides import study
from benchmarks.likeness.writers import SETS, Writer, as_on_the_page, writers
from benchmarks.reading.shared import PROMPTS, tokens_so_far
from lime_desktop.app.library import library
from lime_desktop.app.voice import guide, voice
from lime_desktop.core.vocabulary import Authorship, Kind
from lime_desktop.memory.store import sources
from lime_desktop.memory.store.spaces import PERSONAL
from lime_desktop.text.prose import prose

_QUOTED = re.compile(r"""[“"「][^”"」]*[”"」]|(?<!\w)['‘].*?['’](?!\w)""")


def measure(model: Model, data: Path, _: str) -> Counter[str]:
    """Nothing was chosen on these writers, so both sets serve."""
    every, counts = [one for which in SETS for one in writers(data, which, 0)], Counter[str]()
    for writer in every:
        with vault_for(model) as lime:
            kind = writer.kind if writer.kind is Kind.EMAIL else None
            for piece in writer.library:
                library.add(lime, piece, library.Filing(PERSONAL, Authorship.MINE, kind))
            if not study(model, lime):
                continue
            traits = guide.of(lime, PERSONAL).traits
            counts.update(tokens_so_far(lime), guides=1, traits=len(traits))
            with lime.vault.read() as db:
                for one in (one for trait in traits for one in trait.quotations):
                    is_real = one.text in prose(sources.text_of(db, one.source_id))
                    counts.update({"quotations": 1, "quotations that are real": is_real})
            described = {
                "capable": [trait.text for trait in traits],
                "code": voice.overview(lime, PERSONAL, writer.language).traits,
            }
            rivals = [one for one in every if one.language == writer.language]
            for arm, lines in described.items():
                random.Random(writer.name + arm).shuffle(rivals)
                prompt = PROMPTS["match_guide"].format(
                    guide=_QUOTED.sub("“…”", "\n".join(lines)), authors=_shown(rivals)
                )
                if verdict := judged(model, lime, f"matcher-{arm}", prompt):
                    is_right = verdict["author"] == ascii_uppercase[rivals.index(writer)]
                    counts[f"{arm}: {writer.language} matched"] += is_right
    return counts


def _shown(rivals: Sequence[Writer]) -> str:
    return "\n\n".join(
        f'<piece author="{letter}">\n{as_on_the_page(piece, 300)}\n</piece>'
        for letter, writer in zip(ascii_uppercase, rivals, strict=False)
        for piece in writer.unseen[:3]
    )
