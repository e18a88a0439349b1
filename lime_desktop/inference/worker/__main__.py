"""The worker's loop: read a job, do it, reply. It ends when its parent does."""

import json
import os
import signal
import sys
import threading
from collections.abc import Iterator
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any

from lime_desktop.core.errors import Cancelled, LimeError
from lime_desktop.inference.worker.thread_count import Cores

if TYPE_CHECKING:
    from lime_desktop.inference.worker.embedder import Embedder
    from lime_desktop.inference.worker.grammar import Grammar
    from lime_desktop.inference.worker.writer import Writer

Job = dict[str, Any]


class LoadedModels:
    """Does jobs, keeping the last model loaded."""

    def __init__(self) -> None:
        self._cores = Cores()
        self._writer: Writer | None = None
        self._embedder: Embedder | None = None
        self._grammar: Grammar | None = None

    def do(self, job: Job, stop: threading.Event) -> Iterator[Job]:
        model = Path(job.get("model", ""))
        match job["job"]:
            case "write":
                yield from self._writer_for(model).write(job, stop)
            case "measure":
                yield {"done": True, **self._writer_for(model).measure(job["texts"])}
            case "embed":
                vectors = self._embedder_for(model).vectors(job["texts"], job["spare_cores"])
                yield {"done": True, "vectors": vectors}
            case "proof":
                from lime_desktop.inference.worker.grammar import Grammar

                self._grammar = self._grammar or Grammar()
                yield {"done": True, "lints": list(self._grammar.lints(job["line"]))}
            case "convert":
                from lime_desktop.inference.worker.converting import convert

                convert(job["recipe"], Path(job["folder"]), model, job["quantisation"])
                yield {"done": True}

    def _writer_for(self, model: Path) -> "Writer":
        from lime_desktop.inference.worker.writer import Writer

        if self._writer is None or self._writer.model_path != str(model):
            self._writer = None  # Never hold two in memory.
            self._writer = Writer(model, self._cores)
        return self._writer

    def _embedder_for(self, model: Path) -> "Embedder":
        from lime_desktop.inference.worker.embedder import Embedder

        if self._embedder is None or self._embedder.model_path != str(model):
            self._embedder = Embedder(model, self._cores)
        return self._embedder


def serve() -> None:
    # Replies get a private descriptor, so that nothing a library prints can corrupt them.
    replies = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle.
    if sys.platform != "win32":
        import resource

        os.nice(5)  # When the window and a model want the same core, the window gets it.
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # A dump would hold the brief in clear.

    jobs: SimpleQueue[tuple[Job, threading.Event]] = SimpleQueue()
    threading.Thread(target=_listen, args=(jobs,), daemon=True).start()
    models = LoadedModels()
    while True:
        for reply in _replies(models, *jobs.get()):
            print(json.dumps(reply), file=replies)


def _replies(models: LoadedModels, job: Job, stop: threading.Event) -> Iterator[Job]:
    try:
        yield from models.do(job, stop)
    except Cancelled:
        yield {"done": "stopped"}
    except LimeError as error:
        details = {name: str(value) for name, value in error.details.items()}
        yield {"error": error.code, "details": details}
    except Exception as error:  # Whatever a model or its template does, the parent must hear.
        yield {"error": "model_failed", "details": {"reason": f"{type(error).__name__}: {error}"}}


def _listen(jobs: SimpleQueue[tuple[Job, threading.Event]]) -> None:
    stop = threading.Event()
    for line in sys.stdin.buffer:
        job = json.loads(line)
        if job["job"] == "stop":
            stop.set()
        else:
            stop = threading.Event()
            jobs.put((job, stop))
    os._exit(0)


serve()
