"""Where each story category lies among the installed embedder's vectors."""

from typing import TYPE_CHECKING

from lime_desktop.app.lime import Lime

if TYPE_CHECKING:
    from lime_desktop.stories.routing import Directions


def category_examples(lime: Lime) -> "Directions":
    from lime_desktop.stories.routing import directions_for  # numpy is slow to import.

    return directions_for(lime.models.embedder_name())
