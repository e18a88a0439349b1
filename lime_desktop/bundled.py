"""Read-only data that ships with Lime: templates, word lists, catalogues and icons."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any


def path(name: str) -> Path:
    """A wheel carries resources/ inside the package; a checkout keeps it beside the package."""
    package = Path(__file__).parent
    checkout = package.parent
    root = checkout if (checkout / "pyproject.toml").is_file() else package
    return root / "resources" / name


@cache
def table(name: str) -> dict[str, Any]:
    """The parsed contents of resources/<name>.toml. Callers must not change it."""
    return tomllib.loads(path(f"{name}.toml").read_text(encoding="utf-8"))
