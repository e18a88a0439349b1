"""Downloading a model's file: resumable, and verified before it gets its name."""

import hashlib
import re
import ssl
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from threading import Event
from urllib.parse import urlsplit

import httpx
import truststore

from lime_desktop.core.errors import Cancelled, LimeError, file_errors


@dataclass(frozen=True)
class Download:
    url: str
    target: Path
    sha256: str | None
    """Without one, the hub must state the file's hash."""


def fetch(download: Download, progress: Callable[[int], None], cancel: Event) -> None:
    """Call only when the writer has asked for this download. `progress` gets the bytes held."""
    if download.target.exists():
        return
    part = download.target.with_name(download.target.name + ".part")
    host = urlsplit(download.url).hostname
    with file_errors(part):
        part.parent.mkdir(parents=True, exist_ok=True)
        try:
            stated = _receive(download.url, part, progress, cancel)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            reason = str(error) or type(error).__name__
            raise LimeError("download_failed", host=host, reason=reason) from error
        with part.open("rb") as file:
            actual = hashlib.file_digest(file, "sha256").hexdigest()
        if actual != (download.sha256 or stated):
            part.unlink()
            raise LimeError("download_corrupt", name=download.target.name, host=host)
        part.replace(download.target)


def _receive(url: str, part: Path, progress: Callable[[int], None], cancel: Event) -> str | None:
    """Append what `part` lacks, and return the hash that the hub states for the file."""
    held = part.stat().st_size if part.exists() else 0
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={held}-"} if held else {})
    with _client(url) as client, client.stream("GET", url, headers=headers) as response:
        if held and response.status_code == httpx.codes.REQUESTED_RANGE_NOT_SATISFIABLE:
            return _stated_hash(response)  # Nothing was missing; the hash will tell.
        if not response.is_success:
            host = urlsplit(url).hostname
            raise LimeError("download_refused", host=host, status=response.status_code)
        resumed = response.status_code == httpx.codes.PARTIAL_CONTENT
        with part.open("ab" if resumed else "wb") as file:
            for chunk in response.iter_bytes():
                if cancel.is_set():
                    raise Cancelled
                file.write(chunk)
                progress(file.tell())
        return _stated_hash(response)


def _client(url: str) -> httpx.Client:
    return httpx.Client(
        verify=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
        # A download carries nothing of the writer's, so it may follow the hub to its file
        # servers and use the system's proxy, which many networks require.
        follow_redirects=True,
        trust_env=urlsplit(url).hostname not in ("localhost", "127.0.0.1", "::1"),
        timeout=httpx.Timeout(120, connect=20),
    )


def _stated_hash(response: httpx.Response) -> str | None:
    for hop in (*response.history, response):
        tag = hop.headers.get("x-linked-etag") or hop.headers.get("etag", "")
        if match := re.search("[0-9a-f]{64}", tag):
            return match[0]
    return None
