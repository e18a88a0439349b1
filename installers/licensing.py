"""The licences of what the app really holds. A part under the GPL, or with none, stops a build."""

import re
import subprocess
import sys
import sysconfig
import tomllib
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from installers.contents import SITE, Entry
from installers.layout import HERE, ROOT

_TEXTS = HERE / "licences"
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_GPL = re.compile(r"\bA?GPL|GNU (Affero )?General Public")
_LAUNCHER = "pyinstaller"
"""Under the GPL, with an exception that lets its launcher go into any program."""


class LicenceError(Exception):
    pass


def notices(entries: Iterable[Entry], site: Path = SITE) -> str:
    entries = list(entries)
    sources = {Path(source) for _, source, kind in entries if kind != "SYMLINK"}
    parts = tomllib.loads((_TEXTS / "parts.toml").read_text(encoding="utf-8"))
    places = [Path(place).as_posix() for place, _, _ in entries]
    held = {name: part for name, part in parts.items() if any(part["in"] in p for p in places)}
    covered = {name for part in held.values() for name in part.get("covers", ())}
    sections = [
        ("Lime", _read(ROOT / "LICENSE")),
        ("The English word list", _read(ROOT / "resources/dictionary/COPYRIGHT")),
        ("The English passages", _read(ROOT / "resources/background/COPYRIGHT")),
        ("Python", _read(_pythons_licence())),
        *(_section(package, covered) for package in _packages_of(sources, site)),
        *_system_libraries(Path(source) for _, source, kind in entries if kind == "BINARY"),
        *((name, part["notice"]) for name, part in held.items()),
        *((file.stem, _read(file)) for file in sorted(_TEXTS.glob("*.txt"))),
    ]
    return "\n".join(f"{title}\n{'=' * 80}\n\n{text.strip()}\n\n" for title, text in sections)


def _packages_of(sources: set[Path], site: Path) -> list[metadata.Distribution]:
    found = (
        package
        for package in metadata.distributions(path=[str(site)])
        if package.name == _LAUNCHER or any(site / file in sources for file in package.files or ())
    )
    return sorted(found, key=lambda package: package.name.lower())


def _section(package: metadata.Distribution, covered: set[str]) -> tuple[str, str]:
    terms = _terms(package)
    choices = terms.split(" OR ")
    if all(map(_GPL.search, choices)) and not package.name.startswith(_LAUNCHER):
        raise LicenceError(f"{package.name} is under the GPL: {terms}")
    files = [
        Path(file.locate())
        for file in package.files or ()
        if (file.parts[0].endswith(".dist-info") and _LICENCE_FILE.search(file.as_posix()))
        or file.name == "LICENSE"  # It lies beside code that the package took from others.
    ]
    if not files and package.name not in covered:
        raise LicenceError(f"{package.name} brings no licence. Add it to {_TEXTS / 'parts.toml'}.")
    return f"{package.name} {package.version}", "\n\n".join([terms, *map(_read, files)])


def _terms(package: metadata.Distribution) -> str:
    def stated(field: str) -> list[str]:
        return package.metadata.get_all(field) or []

    classified = [c.split(" :: ")[-1] for c in stated("Classifier") if c.startswith("License ::")]
    first_lines = [text.partition("\n")[0] for text in stated("License")]
    return " OR ".join(stated("License-Expression") or first_lines or classified)


def _pythons_licence() -> Path:
    folders = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    return next(file for folder in folders if (file := folder / "LICENSE.txt").is_file())


def _system_libraries(files: Iterable[Path]) -> list[tuple[str, str]]:
    """Elsewhere than on Linux, they come with Python, whose licence lists them."""
    names = [f"*-linux-gnu/{file.name}" for file in files if _is_the_systems(file)]
    if sys.platform != "linux" or not names:
        return []
    owners = subprocess.check_output(["dpkg-query", "--search", *names], text=True)
    packages = sorted({line.partition(":")[0] for line in owners.splitlines()})
    return [(name, _read(Path("/usr/share/doc", name, "copyright"))) for name in packages]


def _is_the_systems(file: Path) -> bool:
    return not file.is_relative_to(SITE) and not file.name.startswith("libpython")


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace")
