"""Installing a model: downloading it, converting it where needed, and checking it."""

import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import Event
from typing import Literal

from lime_desktop.core.errors import LimeError, file_errors
from lime_desktop.egress.consent import Policy
from lime_desktop.inference.catalogue import CatalogueModel, ModelRole, offers
from lime_desktop.inference.model_folder import LocalModel, ModelFolder
from lime_desktop.inference.self_check import examine
from lime_desktop.inference.supervisor import Worker


@dataclass(frozen=True)
class InstallStep:
    title: str
    stage: Literal["downloading", "converting", "checking"]
    done: int = 0
    total: int = 0


@dataclass(frozen=True)
class Hub:
    address: str
    policy: Callable[[], Policy]


Progress = Callable[[InstallStep], None]


def install(
    folder: ModelFolder, entry: CatalogueModel, hub: Hub, progress: Progress, cancel: Event
) -> LocalModel:
    """Does nothing if the model is there and whole. An interrupted download resumes."""
    from filelock import FileLock, Timeout

    if (model := folder.find(entry.name)) and folder.is_whole(model):
        return model
    staging = folder.path / "downloads" / entry.name
    with file_errors(staging):
        staging.mkdir(parents=True, exist_ok=True)
        try:
            with FileLock(staging.with_suffix(".lock"), timeout=0):
                _download(entry, hub, staging, progress, cancel)
                model = _convert_and_store(folder, entry, staging, progress, cancel)
                shutil.rmtree(staging)
        except Timeout as error:
            raise LimeError("install_running") from error
    return model


def adopt(
    folder: ModelFolder, path: Path, role: ModelRole, progress: Progress, cancel: Event
) -> LocalModel:
    """Register the writer's own GGUF file in place; such files are too large to copy."""
    path = path.resolve()
    with file_errors(path), path.open("rb") as file:
        if file.read(4) != b"GGUF":
            raise LimeError("not_gguf", path=path)
    name = re.sub(r"[^\w.-]+", "-", path.stem).lower()
    if name in offers():
        name += "-own"
    progress(InstallStep(path.stem, "checking"))
    model = examine(LocalModel(name, role, path.stem, str(path), path.stat().st_size), path, cancel)
    folder.put(model)
    return model


def _download(
    entry: CatalogueModel, hub: Hub, staging: Path, progress: Progress, cancel: Event
) -> None:
    from lime_desktop.egress.downloads import Download, fetch

    def report(earlier: int, held: int) -> None:
        progress(
            InstallStep(entry.title, "downloading", min(earlier + held, entry.size), entry.size)
        )

    earlier = 0
    for file in entry.files:
        url = f"{hub.address}/{entry.repository}/resolve/{entry.revision}/{file.name}"
        report(earlier, 0)
        download = Download(url, staging / file.name, file.sha256, hub.policy)
        fetch(download, partial(report, earlier), cancel)
        earlier += file.size


def _convert_and_store(
    folder: ModelFolder, entry: CatalogueModel, staging: Path, progress: Progress, cancel: Event
) -> LocalModel:
    path = staging / entry.files[0].name
    if entry.convert:
        progress(InstallStep(entry.title, "converting"))
        path = staging / "converted.gguf"
        with Worker() as worker:
            job = {"job": "convert", "recipe": entry.convert, "folder": str(staging)}
            worker.ask(job | {"model": str(path), "quantisation": entry.quantisation}, cancel)
    progress(InstallStep(entry.title, "checking"))
    unchecked = LocalModel(
        entry.name, entry.role, entry.title, f"{entry.name}.gguf", path.stat().st_size
    )
    model = examine(unchecked, path, cancel)
    path.replace(folder.path / model.file)
    folder.put(model)
    return model
