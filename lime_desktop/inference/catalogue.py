"""The models that Lime offers to install."""

from dataclasses import dataclass
from typing import Literal

from lime_desktop import bundled

ModelRole = Literal["embedder", "writer"]

EMBEDDER, DEFAULT, STANDARD, COMPACT = "embedder", "default", "standard", "compact"


@dataclass(frozen=True)
class HubFile:
    name: str
    size: int
    sha256: str | None = None


@dataclass(frozen=True)
class CatalogueModel:
    name: str
    role: ModelRole
    title: str
    repository: str
    revision: str
    files: tuple[HubFile, ...]
    convert: str | None = None
    quantisation: str = "Q8_0"

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)


def offers() -> dict[str, CatalogueModel]:
    return {
        name: CatalogueModel(
            name=name, **entry | {"files": tuple(HubFile(**f) for f in entry["files"])}
        )
        for name, entry in bundled.table("models").items()
    }
