#!/usr/bin/env python3
"""Times an edit's diagnostics in cuda-launch-clangd and in the stock clangd.

The stock clangd gets the translated commands, so that both parse the same code.
The two take turns. Each edit puts a new variable at the end of the file, which
counts as reaching every launch; with --comment it puts a comment there.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.append(str(ROOT / "scripts"))

from lsp_client import Client, Document  # noqa: E402

ERROR_SEVERITY = 1


def level_the_field(scratch: Path) -> None:
    """Gives both servers the same core, and no indexing in the background."""
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    (scratch / "clangd").mkdir()
    (scratch / "clangd" / "config.yaml").write_text("Index: {StandardLibrary: false}\n")
    os.environ["XDG_CONFIG_HOME"] = str(scratch)


def time_edits(clients: list[Client], path: Path, edits: int, line: str) -> list[float]:
    """The median seconds from an edit to its diagnostics, for each client."""
    text = path.read_text(errors="replace")
    documents = [Document(path, text) for _ in clients]
    for client, document in zip(clients, documents, strict=True):
        client.open(document)
        for diagnostic in client.diagnostics(document):
            if diagnostic["severity"] == ERROR_SEVERITY:
                sys.exit(f"{path} does not parse: {diagnostic['message']}")

    samples: list[list[float]] = [[] for _ in clients]
    for edit in range(edits):
        for client, document, times in zip(clients, documents, samples, strict=True):
            start = time.perf_counter()
            client.change(document, f"{text}\n{line.format(edit)}\n")
            client.diagnostics(document)
            times.append(time.perf_counter() - start)
    for client, document in zip(clients, documents, strict=True):
        client.close(document)
    return [statistics.median(times) for times in samples]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("-p", dest="build", type=Path, help="the compile database's folder")
    parser.add_argument("--edits", type=int, default=15)
    parser.add_argument("--comment", action="store_true", help="edit only a comment")
    parser.add_argument("--stock", default="clangd-22")
    parser.add_argument("--bin", type=Path, default=ROOT / "build" / "bin")
    options = parser.parse_args()

    ours = [str(options.bin / "cuda-launch-clangd")]
    export = [str(options.bin / "cuda-launch-tidy"), *map(str, options.files)]
    if options.build:
        ours.append(f"--compile-commands-dir={options.build}")
        export += ["-p", str(options.build)]

    line = "// edit {}" if options.comment else "extern int edit{};"
    rows = []
    with tempfile.TemporaryDirectory() as translated:
        subprocess.run([*export, "--export-compile-commands", translated], check=True)
        level_the_field(Path(translated))
        stock = [options.stock, f"--compile-commands-dir={translated}"]
        print(f"{'file':48} {'stock ms':>9} {'ours ms':>9} {'ratio':>6}")
        with Client(stock, Path.cwd()) as peer, Client(ours, Path.cwd()) as product:
            for path in options.files:
                before, after = time_edits([peer, product], path.resolve(), options.edits, line)
                rows.append((before, after))
                print(
                    f"{path.name:48} {before * 1e3:9.0f} {after * 1e3:9.0f} {after / before:6.2f}"
                )
    ratio = statistics.geometric_mean(after / before for before, after in rows)
    print(f"{'geometric mean':68} {ratio:6.2f}")


if __name__ == "__main__":
    main()
