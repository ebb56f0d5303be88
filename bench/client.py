"""A minimal LSP client, which adds little overhead to the times that it measures."""

import contextlib
import itertools
import json
import subprocess
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from .samples import Keystroke, Position, Sample

Json = Any
TIMEOUT_SECONDS = 120
CAPABILITIES = {
    "textDocument": {
        "publishDiagnostics": {"versionSupport": True},
        "hover": {"contentFormat": ["markdown"]},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
        "codeAction": {
            "codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix", "source"]}},
            "dataSupport": True,
            "resolveSupport": {"properties": ["edit"]},
        },
    }
}


class ResponseError(Exception):
    """The server returned a JSON-RPC error response."""


@dataclass(frozen=True)
class ReceivedMessage:
    body: Json
    arrival_time: float


@dataclass(frozen=True)
class Response:
    result: Json
    elapsed_seconds: float


def encode_position(position: Position) -> Json:
    return {"line": position.line, "character": position.column}


def encode_range(start: Position, end: Position) -> Json:
    return {"start": encode_position(start), "end": encode_position(end)}


def encode_frame(**message: Json) -> bytes:
    body = json.dumps({"jsonrpc": "2.0", **message}).encode()
    return b"Content-Length: %d\r\n\r\n%b" % (len(body), body)


class Client:
    """Runs a server with one open document. Times are in seconds, and end when the expected message has been read."""

    def __init__(self, command: list[str], sample: Sample, path: Path, uri: str | None = None) -> None:
        """`uri` overrides the URI of `path`, for a server that sees another file system, as under Wine."""
        self.sample = sample
        self.document = {"uri": uri or path.as_uri()}
        self.request_ids = itertools.count()
        self.version = 1
        document_item = {**self.document, "languageId": sample.language_id, "version": 1, "text": sample.text}
        did_open = encode_frame(method="textDocument/didOpen", params={"textDocument": document_item})
        root_uri = self.document["uri"].rpartition("/")[0]

        start_time = time.perf_counter()
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, cwd=path.parent
        )
        self.watchdog = threading.Timer(TIMEOUT_SECONDS, self.process.kill)
        self.watchdog.daemon = True
        self.watchdog.start()
        self.send_request("initialize", {"capabilities": CAPABILITIES, "rootUri": root_uri})
        self.send_frames(encode_frame(method="initialized", params={}) + did_open)
        self.startup_seconds = self.wait_for_diagnostics(lambda _: True) - start_time

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.watchdog.cancel()
        self.process.kill()
        self.process.communicate()

    def send_frames(self, frames: bytes) -> float:
        """Returns the time at which the write started."""
        assert self.process.stdin
        send_time = time.perf_counter()
        self.process.stdin.write(frames)
        self.process.stdin.flush()
        return send_time

    def wait_for_message(self, predicate: Callable[[Json], bool]) -> ReceivedMessage:
        """Reads messages until one satisfies `predicate`. Responds to the server's requests with null."""
        assert self.process.stdout
        content_length = 0
        for header in self.process.stdout:
            if header.lower().startswith(b"content-length:"):
                content_length = int(header.partition(b":")[2])
            elif header == b"\r\n":
                content = self.process.stdout.read(content_length)
                arrival_time = time.perf_counter()
                message = json.loads(content)
                if "method" in message and "id" in message:
                    self.send_frames(encode_frame(id=message["id"], result=None))
                elif predicate(message):
                    return ReceivedMessage(message, arrival_time)
        raise RuntimeError(
            f"the server for {self.document['uri']} exited or exceeded the timeout of {TIMEOUT_SECONDS} seconds "
            "before it sent the expected message"
        )

    def wait_for_diagnostics(self, predicate: Callable[[list[Json]], bool]) -> float:
        """Returns the arrival time of the current version's first diagnostics that satisfy `predicate`."""

        def is_expected(message: Json) -> bool:
            return (
                message.get("method") == "textDocument/publishDiagnostics"
                and message["params"].get("version") == self.version
                and predicate(message["params"]["diagnostics"])
            )

        return self.wait_for_message(is_expected).arrival_time

    def send_request(self, method: str, params: Json) -> Response:
        request_id = next(self.request_ids)
        send_time = self.send_frames(encode_frame(id=request_id, method=method, params=params))
        response = self.wait_for_message(lambda message: message.get("id") == request_id)
        if "error" in response.body:
            raise ResponseError(f"{method}: {response.body['error']['message']}")
        return Response(response.body["result"], response.arrival_time - send_time)

    def time_hover(self) -> float:
        params = {"textDocument": self.document, "position": encode_position(self.sample.cursor)}
        return self.send_request("textDocument/hover", params).elapsed_seconds

    def send_keystroke(self, keystroke: Keystroke, *, expect_finding: bool) -> float:
        """Returns the time until the edited line has a diagnostic or, if `expect_finding` is false, has none."""

        def is_expected(diagnostics: list[Json]) -> bool:
            has_finding = any(item["range"]["start"]["line"] == keystroke.start.line for item in diagnostics)
            return has_finding == expect_finding

        self.version += 1
        params = {
            "textDocument": {**self.document, "version": self.version},
            "contentChanges": [{"range": encode_range(keystroke.start, keystroke.end), "text": keystroke.new_text}],
        }
        send_time = self.send_frames(encode_frame(method="textDocument/didChange", params=params))
        return self.wait_for_diagnostics(is_expected) - send_time

    def apply_and_undo(self, keystroke: Keystroke) -> list[float]:
        """Returns the times of `keystroke` and of its inverse, in that order."""
        return [
            self.send_keystroke(keystroke, expect_finding=True),
            self.send_keystroke(keystroke.invert(), expect_finding=False),
        ]

    def wait_until_idle(self) -> None:
        """Waits for the server's background work, so that it does not affect the next measurement."""
        if self.sample.language_id != "python":
            # maplint debounces its geometry analysis, and responds to this request only when that has finished.
            self.send_request("textDocument/diagnostic", {"textDocument": self.document})
        while True:
            # A thread can exit after it is listed and before its state is read.
            with contextlib.suppress(FileNotFoundError, ProcessLookupError):
                if not self.has_running_thread():
                    return
            time.sleep(0.001)

    def has_running_thread(self) -> bool:
        for stat_path in Path(f"/proc/{self.process.pid}/task").glob("*/stat"):
            # The state is the first field after the parenthesized thread name.
            if stat_path.read_text().rpartition(") ")[2].startswith("R"):
                return True
        return False

    def read_peak_memory(self) -> int:
        """Returns the server's peak resident set size in bytes."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) * 1024
