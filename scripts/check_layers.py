#!/usr/bin/env python3
"""Checks that the includes under lib/ keep to the architecture.

A folder may include only the folders that its CMakeLists.txt names under USES.
Neither folders nor files may depend on each other in a circle. A header and the
source file of the same name count as one file.
"""

import argparse
import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

INCLUDE = re.compile(r'^#include "([^"]+)"', re.MULTILINE)
USES = re.compile(r"\bUSES((?:\s+[A-Z][a-z][\w/]*)+)")


def declared_uses(lib: Path) -> dict[Path, set[Path]]:
    """The folders that each library of `lib` says it uses."""
    uses = {}
    for listing in lib.glob("*/**/CMakeLists.txt"):
        names = USES.search(listing.read_text())
        uses[listing.parent.relative_to(lib)] = set(map(Path, names[1].split() if names else []))
    return uses


def includes(lib: Path, folder: Path) -> Iterator[tuple[Path, Path]]:
    """Each file of `folder`, with each of the project's headers that it includes."""
    for source in sorted([*(lib / folder).glob("*.h"), *(lib / folder).glob("*.cpp")]):
        for name in INCLUDE.findall(source.read_text()):
            for header in (lib / name, source.parent / name):
                if header.is_file():
                    yield source.relative_to(lib), header.resolve().relative_to(lib)


def circles(graph: Mapping[Path, set[Path]]) -> Iterator[str]:
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        yield "a circle: " + " -> ".join(map(str, reversed(error.args[1])))


def violations(lib: Path) -> Iterator[str]:
    uses = declared_uses(lib)
    yield from circles(uses)
    files: dict[Path, set[Path]] = defaultdict(set)
    for folder, allowed in sorted(uses.items()):
        for source, header in includes(lib, folder):
            if header.parent not in {folder, *allowed}:
                yield f"{source} includes {header}, but {folder} does not use {header.parent}"
            if source.with_suffix("") != header.with_suffix(""):
                files[source.with_suffix("")].add(header.with_suffix(""))
    yield from circles(files)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lib", type=Path)
    found = list(violations(parser.parse_args().lib.resolve()))
    for line in found:
        print(line)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
