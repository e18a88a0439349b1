"""Whether a word stands in one of the writer's own pieces."""

import json
import re

from lime_desktop.core.vocabulary import Authorship
from lime_desktop.memory.store import sources, word_index
from lime_desktop.memory.store.sources import Form
from lime_desktop.text.terms import index_terms
from lime_desktop.vault.database import Db

_MOST_CELLS = 5000
_MOST_PIECES = 20


def has_written(db: Db, space_id: str, word: str) -> bool:
    """The index has only stems, which "begining" and "begin" share, so the pieces are read too."""
    cells = word_index.cells_with_all_terms(db, space_id, index_terms(word), _MOST_CELLS)
    pieces = db.column(
        "SELECT DISTINCT s.id FROM json_each(?) j CROSS JOIN cells c ON c.number = j.value "
        "CROSS JOIN sources s ON s.number = c.source "
        "WHERE space_id = ? AND form = ? AND authorship = ? AND NOT disabled LIMIT ?",
        *(json.dumps(cells), space_id, Form.PIECE, Authorship.MINE, _MOST_PIECES),
    )
    # With the word first, the search skips to it, and only then looks at the letter before.
    spelt = re.escape(word.lower())
    alone = re.compile(rf"{spelt}(?<![a-z]{spelt})(?![a-z])")
    texts = (sources.text_of(db, piece).lower().replace("’", "'") for piece in pieces)
    return any(map(alone.search, texts))
