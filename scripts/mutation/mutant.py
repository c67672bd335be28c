"""A mutant, and the choice of a sample of them."""

import difflib
import random
import re
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import zip_longest
from pathlib import Path

from .faults import KINDS
from .project import Error, Project
from .source import Source, names, read

INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">]+)', re.M)


@dataclass(frozen=True)
class Mutant:
    id: str
    kind: str
    file: str
    line: int
    function: str
    units: Sequence[str]
    """The files to lint: all that include the mutated one, the likeliest first."""
    offset: int
    old: str
    new: str
    diff: str

    def apply(self, text: str) -> str:
        if not text.startswith(self.old, self.offset):
            raise Error(f"{self.file} has changed since the mutants were chosen")
        return text[: self.offset] + self.new + text[self.offset + len(self.old) :]


@cache
def names_in(file: Path) -> set[str]:
    return names(read(file))


def mutants_of(root: Path, file: str, units: Sequence[str]) -> Iterator[Mutant]:
    source = Source(read(root / file))
    for function in source.functions():
        users = sorted(units, key=lambda unit: function.name not in names_in(root / unit))
        for kind, edits in KINDS.items():
            for edit in dict.fromkeys(edits(source, function)):
                start, end = edit.span
                old, line = source.text[start:end], source.line(start)
                # Findings are compared by line, so no line may move.
                new = " ".join(edit.text.split()) + "\n" * old.count("\n")
                first = source.text.rfind("\n", 0, start) + 1
                before, after = source.text[first:start], source.text[end:].partition("\n")[0]
                was, now = ((before + middle + after).splitlines() for middle in (old, new))
                changes = list(difflib.unified_diff(was, now, n=0, lineterm=""))[2:]
                diff = "\n".join(change for change in changes if not change.startswith("@@"))
                name = f"{file}:{line}:{len(before) + 1}:{kind}"
                yield Mutant(name, kind, file, line, function.name, users, start, old, new, diff)


def units_by_file(project: Project, units: Sequence[str]) -> dict[str, list[str]]:
    """The units that reach each file of the project, the largest first."""

    @cache
    def included(file: Path, folders: tuple[Path, ...]) -> list[Path]:
        found = []
        for name in INCLUDE.findall(read(file)):
            places = (folder / name for folder in (file.parent, *folders))
            header = next((place.resolve() for place in places if place.is_file()), None)
            if header and header.is_relative_to(project.root):
                found.append(header)
        return found

    result = defaultdict(list)
    for unit in sorted(units, key=lambda unit: -(project.root / unit).stat().st_size):
        reached, folders = [project.root / unit], project.include_folders(unit)
        for file in reached:
            result[str(file.relative_to(project.root))].append(unit)
            reached += sorted(set(included(file, folders)).difference(reached))
    return result


def sample(
    project: Project, kinds: Container[str], seed: int, count: int | None, unit_count: int | None
) -> list[Mutant]:
    """Draws from the kinds in turn. A larger count extends the same list."""
    generator = random.Random(seed)
    reach = sorted(units_by_file(project, sorted(project.commands)).items())
    everything = [m for file, units in reach for m in mutants_of(project.root, file, units)]
    # Before any draw, so that a seed's sample of some kinds does not depend on the others.
    everything = [mutant for mutant in everything if mutant.kind in kinds]
    units = sorted({mutant.units[0] for mutant in everything})
    generator.shuffle(units)
    chosen = set(units[:unit_count])
    by_kind = defaultdict(list)
    for mutant in everything:
        if mutant.units[0] in chosen:
            by_kind[mutant.kind].append(mutant)
    for mutants in by_kind.values():
        generator.shuffle(mutants)
    turns = zip_longest(*(by_kind[kind] for kind in KINDS))
    return [mutant for turn in turns for mutant in turn if mutant][:count]
