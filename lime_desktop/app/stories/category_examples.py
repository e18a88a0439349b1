"""The direction of each story category's examples, with which a fragment is compared."""

from typing import TYPE_CHECKING

from lime_desktop import bundled
from lime_desktop.app.drafts.context import kind_of_writing
from lime_desktop.app.lime import Lime
from lime_desktop.stories.fragment_features import Category
from lime_desktop.vault import meta

if TYPE_CHECKING:
    from lime_desktop.memory.store.vectors import Floats


def category_examples(lime: Lime) -> "dict[Category, Floats]":
    from lime_desktop.stories.routing import examples_of  # numpy is slow to import.

    table = bundled.table("stories")["examples"]
    texts = [text for category in Category for text in table[category]]
    made = iter(kind_of_writing.example_vectors(lime, meta.STORY_VECTORS, texts))
    return examples_of({c: [next(made) for _ in table[c]] for c in Category})
