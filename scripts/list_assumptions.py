#!/usr/bin/env python3
"""Prints the manual's page of assumptions, from the comments in Assumptions.h."""

import argparse
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

SECTION = re.compile(r"^//=+-+=+//\n// ([A-Z].*)\n//=+-+=+//$", re.MULTILINE)
ENTRY = re.compile(r"^// # (.+)\n((?://.*\n)+)(inline )?", re.MULTILINE)
APPLIED_BY = "Applied by: "
INDENT = "    "

INTRODUCTION = """\
# Assumptions

The checks see source code and no run, so they take some things for granted. This
page lists them all. Most keep a check quiet about code that is right in practice.
Some pick the numbers that a warning shows.

The page is made from `lib/Assumptions/Assumptions.h` by `scripts/list_assumptions.py`.
"""


@dataclass
class Assumption:
    title: str
    reason: list[str]
    example: list[str]
    functions: list[str]
    has_code: bool


def read_assumptions(text: str) -> Iterator[Assumption]:
    for title, comment, code in ENTRY.findall(text):
        entry = Assumption(title, [], [], [], bool(code))
        for line in (line[3:] for line in comment.splitlines()):
            if line.startswith(APPLIED_BY):
                entry.functions += line.removeprefix(APPLIED_BY).split(", ")
            elif line.startswith(INDENT):
                entry.example.append(line.removeprefix(INDENT))
            elif line:
                entry.reason.append(line)
        yield entry


def problems_of(entry: Assumption, sources: str) -> Iterator[str]:
    if not entry.reason or len(entry.example) != 2:
        yield "needs a reason and an example of two lines"
    if not entry.has_code and not entry.functions:
        yield "has neither a constant nor a function that applies it"
    for function in entry.functions:
        if not re.search(rf"\b{re.escape(function)}\(", sources):
            yield f"names {function}, which does not exist"


def page_of(header: str) -> Iterator[str]:
    """The page's paragraphs."""
    yield INTRODUCTION.rstrip()
    _, *parts = SECTION.split(header)
    for heading, text in zip(parts[::2], parts[1::2], strict=True):
        yield f"## {heading}"
        for entry in read_assumptions(text):
            yield f"### {entry.title}"
            yield "\n".join(entry.reason)
            yield "\n".join(["```cpp", *entry.example, "```"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lib", type=Path)
    lib = parser.parse_args().lib
    header = (lib / "Assumptions/Assumptions.h").read_text()
    sources = "".join(path.read_text() for path in lib.rglob("*.cpp"))
    problems = [
        f'"{entry.title}" {problem}'
        for entry in read_assumptions(header)
        for problem in problems_of(entry, sources)
    ]
    if problems:
        sys.exit("\n".join(problems))
    print("\n\n".join(page_of(header)))


if __name__ == "__main__":
    main()
