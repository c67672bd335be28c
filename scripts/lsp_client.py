"""Just enough of an editor to drive a language server, for tests and benchmarks."""

import json
import queue
import subprocess
import threading
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

Json = dict[str, Any]

# Only a server that hangs takes this long.
TIMEOUT_SECONDS = 300


class Document:
    def __init__(self, path: Path, text: str) -> None:
        self.path = path.absolute()
        self.uri = self.path.as_uri()
        self.text = text
        self.version = 0

    def offset(self, position: Json) -> int:
        lines = self.text.splitlines(keepends=True)
        return sum(map(len, lines[: position["line"]])) + int(position["character"])

    def after(self, edits: list[Json]) -> str:
        """The text with the edits applied."""
        text = self.text
        for edit in sorted(edits, key=lambda e: self.offset(e["range"]["start"]))[::-1]:
            start, end = (self.offset(edit["range"][side]) for side in ("start", "end"))
            text = text[:start] + edit["newText"] + text[end:]
        return text


class Client:
    """Starts a server in `root`. Use it in a `with` statement."""

    def __init__(self, command: list[str], root: Path) -> None:
        self._server = subprocess.Popen(
            [*command, "--log=error", "--background-index=false", "--pch-storage=memory"],
            cwd=root,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self._inbox: queue.Queue[Json | None] = queue.Queue()
        self._unclaimed: list[Json] = []
        self._last_id = 0
        threading.Thread(target=self._read, args=[self._server.stdout], daemon=True).start()
        abilities = {
            "publishDiagnostics": {"relatedInformation": True},
            "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}},
        }
        self.request(
            "initialize",
            {"rootUri": root.absolute().as_uri(), "capabilities": {"textDocument": abilities}},
        )

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        try:
            if error_type is None:
                self.request("shutdown", {})
                self.notify("exit", {})
                if status := self._server.wait(TIMEOUT_SECONDS):
                    raise RuntimeError(f"the server exited with status {status}")
        finally:
            self._server.kill()

    def _read(self, stream: IO[bytes]) -> None:
        while header := stream.readline():
            stream.readline()
            self._inbox.put(json.loads(stream.read(int(header.split(b":")[1]))))
        self._inbox.put(None)

    def _send(self, message: Json) -> None:
        assert self._server.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self._server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self._server.stdin.flush()

    def _receive(self, wanted: Callable[[Json], bool]) -> Json:
        while not (found := [message for message in self._unclaimed if wanted(message)]):
            arrived = self._inbox.get(timeout=TIMEOUT_SECONDS)
            if arrived is None:
                raise RuntimeError(f"the server died with status {self._server.wait()}")
            self._unclaimed.append(arrived)
        self._unclaimed.remove(found[0])
        return found[0]

    def notify(self, method: str, params: Json) -> None:
        self._send({"method": method, "params": params})

    def request(self, method: str, params: Json) -> Any:
        self._last_id += 1
        self._send({"id": self._last_id, "method": method, "params": params})
        return self._receive(lambda m: m.get("id") == self._last_id and "method" not in m)["result"]

    def open(self, document: Document) -> None:
        item = {"uri": document.uri, "version": document.version, "text": document.text}
        self.notify("textDocument/didOpen", {"textDocument": {**item, "languageId": "cuda"}})

    def close(self, document: Document) -> None:
        self.notify("textDocument/didClose", {"textDocument": {"uri": document.uri}})

    def change(self, document: Document, text: str) -> None:
        document.text = text
        document.version += 1
        self.notify(
            "textDocument/didChange",
            {
                "textDocument": {"uri": document.uri, "version": document.version},
                "contentChanges": [{"text": text}],
                "wantDiagnostics": True,
            },
        )

    def diagnostics(self, document: Document) -> list[Json]:
        """Waits for those of the document's current text."""

        def is_current(message: Json) -> bool:
            return (
                message.get("method") == "textDocument/publishDiagnostics"
                and message["params"]["uri"] == document.uri
                and message["params"].get("version") == document.version
            )

        return list(self._receive(is_current)["params"]["diagnostics"])

    def quick_fixes(self, document: Document, diagnostic: Json) -> list[Json]:
        context = {"diagnostics": [diagnostic], "only": ["quickfix"]}
        where = {"textDocument": {"uri": document.uri}, "range": diagnostic["range"]}
        return list(self.request("textDocument/codeAction", {**where, "context": context}))
