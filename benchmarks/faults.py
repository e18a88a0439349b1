"""Kills at random moments, and a disk that fills: is anything lost that Lime said it had saved?

Each trial forks from this process, so it needs Linux or macOS. A kill is not a power cut.
"""

import argparse
import json
import os
import resource
import shutil
import signal
import sys
import tempfile
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from random import Random

from lime_desktop.app.drafts.open_draft import OpenDraft
from lime_desktop.app.jobs import consolidating, indexing
from lime_desktop.app.library import importing, library
from lime_desktop.app.lime import Lime
from lime_desktop.app.vault import backups, restoring
from lime_desktop.app.vault.opening import VaultAccess
from lime_desktop.app.vault.places import Places
from lime_desktop.core.errors import LimeError
from lime_desktop.core.vocabulary import Authorship
from lime_desktop.drafts import version_store
from lime_desktop.importers.intake import Item
from lime_desktop.memory.store import compression
from lime_desktop.vault import encrypted_copies
from lime_desktop.vault.folder import VaultFolder
from lime_desktop.vault.migrating import shipped_migrations

NOTES = library.Filing("personal", Authorship.NOTE)
BREADS = ("rye", "spelt", "sourdough", "黑麦面包", "soda bread", "brioche")
RESTORED = "restored"
Said = Iterator[str]
"""Each text at the moment when Lime has said that it is saved."""


class Keys(dict):
    """In place of the system's keychain, which a forked child could not reach."""

    put, delete = dict.__setitem__, dict.__delitem__

    def available(self) -> bool:
        return True

    __bool__ = available


def note(name: str, number: int) -> str:
    said = f"I believe that {BREADS[number % 6]} needs time. {name} {number}."
    return said + " The oven was slow, and the van would not start." * (number % 7 * 6)


IMPORTS = {f"{part}.jsonl": [note(f"Part {part}", n) for n in range(20)] for part in range(3)}


def save(lime: Lime, name: str, count: int) -> Said:
    for number in range(count):
        library.add(lime, Item(text := note(name, number)), NOTES)
        yield text


def saving(vault_access: VaultAccess) -> Said:
    with closing(vault_access.open()) as lime:
        draft = OpenDraft.new(lime, "personal")
        for text in save(lime, "Saved", 10):
            yield text
            draft.save(draft.text + text)
            yield draft.text


def bringing(vault_access: VaultAccess) -> Said:
    with closing(vault_access.open()) as lime:
        for name, texts in IMPORTS.items():
            done = importing.import_paths(lime, [lime.places.home / name], NOTES)
            yield from texts[: done.imported]
            for failure in done.failed:
                raise failure.error


def upkeep(vault_access: VaultAccess) -> Said:
    with closing(vault_access.open()) as lime:
        for text in save(lime, "Between", 2):
            yield text
            consolidating.consolidate(lime)


def migrating(vault_access: VaultAccess) -> Said:
    with closing(vault_access.open()) as lime:
        yield from save(lime, "Upgraded", 1)


def swapping(vault_access: VaultAccess) -> Said:
    (backup,) = backups.listing(vault_access.folder)
    restoring.restore(vault_access.folder, restoring.check(vault_access.folder, backup.path))
    yield RESTORED
    with closing(vault_access.open()) as lime:
        yield from save(lime, "Restored", 2)
        backups.back_up(lime)


WORK: dict[str, Callable[[VaultAccess], Said]] = {
    "saving": saving,
    "importing": bringing,
    "consolidating": upkeep,
    "migrating": migrating,
    "restoring": swapping,
}


class Ground:
    """The vaults that trials start from, and the folder in which they run."""

    def __init__(self, root: Path, disk: Path | None) -> None:
        self.root, self.keys, self.home = root, Keys(), (disk or root) / "trial"
        models = Places.from_environment(os.environ).models
        with closing(VaultAccess(Places(root / "usual", models), self.keys).open()) as lime:
            self.old = list(save(lime, "Old", 24))
            self.has_vectors = indexing.index(lime) > 0
            backups.back_up(lime)
            self.since = list(save(lime, "Since the backup", 3))
        for name, texts in IMPORTS.items():
            lines = (json.dumps({"text": text}) for text in texts)
            (root / "usual" / name).write_text("\n".join(lines))
        folder = VaultFolder(root / "first", self.keys, shipped_migrations()[:1])
        with closing(folder.open()) as vault, vault.write() as db:
            for number, text in enumerate(self.old + self.since):
                row = {"id": number, "space_id": "personal", "form": "piece", "authorship": "note"}
                row |= dict.fromkeys(("at", "added_at"), "2024-01-01T00:00:00+00:00")
                row |= {"language": "en", "title": "", "at_seconds": 0, "dated": 0}
                source = db.insert("sources", **row, fingerprint=bytes([number]))
                db.insert("bodies", source=source, brotli=compression.compressed(text))

    def fresh(self, name: str) -> VaultAccess:
        shutil.rmtree(self.home, ignore_errors=True)
        shutil.copytree(self.root / ("first" if name == "migrating" else "usual"), self.home)
        return self.vault_access(self.home)

    def vault_access(self, home: Path) -> VaultAccess:
        return VaultAccess(Places(home, self.root / "no models"), self.keys)

    def texts(self, home: Path) -> list[str]:
        """Of a vault that opens by itself and is sound."""
        with closing(self.vault_access(home).open()) as lime, lime.vault.read() as db:
            assert lime.vault.faults() == [], "the vault is damaged"
            assert db.rows("PRAGMA foreign_key_check") == [], "a row has lost its parent"
            whole = "number IN (SELECT source FROM bodies) AND number IN (SELECT source FROM cells)"
            assert not db.rows(f"SELECT 1 FROM sources WHERE NOT ({whole})"), "an item is half made"
            items = [compression.text_in(row[0]) for row in db.rows("SELECT brotli FROM bodies")]
            ids = [row[0] for row in db.rows("SELECT id FROM drafts")]
            drafts = [version.content.text for one in ids for version in version_store.of(db, one)]
        with closing(self.vault_access(home).open()) as lime:
            library.add(lime, Item("It can still be written."), NOTES)
        return items + drafts

    def check(self, name: str, said: list[str]) -> None:
        held = self.texts(self.home)
        aside = [
            c.path
            for c in encrypted_copies.set_aside(self.home)
            if c.cause is encrypted_copies.Cause.RESTORE
        ]
        assert aside or RESTORED not in said, "the restore is undone"
        if aside:
            assert not set(self.since) & set(held), "the vault is neither the old nor the new"
            assert set(self.old + self.since) <= set(self.texts(aside[0])), "the old vault is lost"
        for text in {*self.old, *([] if aside else self.since), *said} - {RESTORED}:
            assert any(one.startswith(text) for one in held), f"lost: {text[:60]}"
        if name == "restoring":
            for backup in (self.home / "backups").glob(f"*{backups.SUFFIX}"):
                restoring.check(self.vault_access(self.home).folder, backup)


@dataclass(frozen=True)
class Run:
    said: list[str]
    status: int
    seconds: float


_REFUSED, _CRASHED = 1, 2


def run(work: Said, kill_after: float | None = None, largest_file: int | None = None) -> Run:
    """In a child, which sends what it has been told down a pipe."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            if largest_file:
                resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))
            for text in work:
                os.write(writing, json.dumps(text).encode() + b"\n")
        except LimeError:
            os._exit(_REFUSED)
        except BaseException:
            traceback.print_exc()
            os._exit(_CRASHED)
        os._exit(0)
    os.close(writing)
    started = time.monotonic()
    signal.signal(signal.SIGALRM, lambda *_: os.kill(child, signal.SIGKILL))
    signal.setitimer(signal.ITIMER_REAL, kill_after or 0)
    with os.fdopen(reading, "rb") as pipe:
        said = [json.loads(line) for line in pipe if line.endswith(b"\n")]
    signal.setitimer(signal.ITIMER_REAL, 0)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    return Run(said, status, time.monotonic() - started)


def kills(ground: Ground, name: str, random: Random) -> Iterator[Run]:
    """The moment is drawn evenly from the time that the work last took."""
    seconds = run(WORK[name](ground.fresh(name))).seconds
    while True:
        done = run(WORK[name](ground.fresh(name)), random.uniform(1e-4, 1.15 * seconds))
        seconds = seconds * 1.02 if done.status else done.seconds
        if done.status:
            yield done


def full_disks(ground: Ground, name: str, random: Random) -> Iterator[Run]:
    """On a small disk of its own, that fills. Otherwise no file may grow past a random size."""
    while True:
        vault_access, room = ground.fresh(name), int(2 ** random.uniform(12, 22))
        if ground.home.parent == ground.root:
            done = run(WORK[name](vault_access), largest_file=room)
        else:
            with (ballast := ground.home.with_name("ballast")).open("wb") as file:
                file.write(bytes(shutil.disk_usage(ground.home).free - room))
            done = run(WORK[name](vault_access))
            ballast.unlink()
        if done.status:
            yield done


def trials(ground: Ground, title: str, fault: Callable, count: int, random: Random) -> int:
    failed = 0
    for place, name in enumerate(WORK):
        runs, acknowledged, failures = fault(ground, name, random), 0, 0
        for _ in (planned := range(place, count, len(WORK))):
            done = next(runs)
            acknowledged += len(done.said)
            try:
                assert done.status != _CRASHED, "an error that was not put into words"
                ground.check(name, done.said)
            except (AssertionError, LimeError) as error:
                failures += 1
                print(f"{title}, {name}: {error}", file=sys.stderr)
        if planned:
            counts = f"{len(planned)} trials, {acknowledged} writes acknowledged"
            print(f"{f'{title} while {name}':<32}{failures} failed of {counts}", flush=True)
        failed += failures
    return failed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=500)
    parser.add_argument("--full-disks", type=int, default=100)
    parser.add_argument("--disk", type=Path, help="an empty file system of 16 to 64 MB, to fill")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.disk and shutil.disk_usage(options.disk).total > 64 << 20:
        parser.error("--disk is too large to fill")
    random = Random(options.seed)
    with tempfile.TemporaryDirectory() as root:
        ground = Ground(Path(root), options.disk)
        print(f"Seed {options.seed}, {'with' if ground.has_vectors else 'without'} vectors.")
        for name, work in WORK.items():  # Loads all that the children will need.
            ground.check(name, list(work(ground.fresh(name))))
        failed = trials(ground, "killed", kills, options.kills, random)
        failed += trials(ground, "disk full", full_disks, options.full_disks, random)
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
