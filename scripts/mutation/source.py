"""Just enough of C++'s syntax to find functions, launches and arguments.

Nothing here asks a compiler, so the choice of mutants owes nothing to what the
analysis understands.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

NAME = r"[A-Za-z_]\w*"
NOT_CODE = re.compile(
    r"""//(?:\\\r?\n|[^\n])* | /\*.*?\*/ | R"(\w*)\(.*?\)\1"
      | "(?:\\.|[^"\\\n])*" | (?<!\w)'(?:\\.|[^'\\\n])+'
      | ^[ \t]*\#(?:\\\r?\n|/\*.*?\*/|[^\n])*""",
    re.S | re.M | re.X,
)
FUNCTION_TAIL = re.compile(r"\)(?:\s|const|noexcept|override)*$")
ATTRIBUTE = re.compile(r"__\w+__|decltype|alignas|sizeof")


class Span(NamedTuple):
    start: int
    end: int


@dataclass(frozen=True)
class Function:
    name: str
    is_kernel: bool
    body: Span
    """From the opening brace to one past the closing one."""


def read(path: Path) -> str:
    """One character for each byte, so that offsets and line ends survive."""
    return path.read_bytes().decode("latin-1")


def write(path: Path, text: str) -> None:
    path.write_bytes(text.encode("latin-1"))


class Source:
    def __init__(self, text: str) -> None:
        self.text = text
        self.code = NOT_CODE.sub(lambda match: " " * len(match[0]), text)
        """The text with comments, literals and directives blanked."""
        self.closing: dict[int, int] = {}
        opened: dict[str, list[int]] = {")": [], "]": [], "}": []}
        for bracket in re.finditer(r"[][(){}]", self.code):
            if bracket[0] not in opened:
                opened[")]}"["([{".index(bracket[0])]].append(bracket.start())
            elif opened[bracket[0]]:
                self.closing[opened[bracket[0]].pop()] = bracket.start()

    def __getitem__(self, span: Span) -> str:
        return self.code[span.start : span.end]

    def line(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    def find(self, pattern: str, span: Span) -> Iterator[re.Match[str]]:
        return re.compile(pattern).finditer(self.code, *span)

    def match(self, pattern: str, offset: int) -> re.Match[str] | None:
        return re.compile(pattern).match(self.code, offset)

    def trim(self, span: Span) -> Span:
        code = self[span]
        start = span.end - len(code.lstrip())
        return Span(start, start + len(code.strip()))

    def inside(self, bracket: int) -> Span:
        """What the bracket at that offset encloses; nothing if it is never closed."""
        return Span(bracket + 1, self.closing.get(bracket, bracket + 1))

    def unwrap(self, span: Span) -> Span:
        """Drops the parentheses around a whole expression."""
        while self[span].startswith("(") and self.closing.get(span.start) == span.end - 1:
            span = self.trim(self.inside(span.start))
        return span

    def outermost(self, pattern: str, span: Span) -> Iterator[re.Match[str]]:
        """The matches that lie in no brackets within the span."""
        skip_to = span.start
        for found in self.find(rf"(?:{pattern})|(?P<bracket>[\[({{])", span):
            if found.start() < skip_to:
                continue
            if found["bracket"]:
                skip_to = self.inside(found.start()).end
            else:
                yield found

    def split(self, separator: str, span: Span) -> list[Span]:
        edges = [span.start]
        for found in self.outermost(separator, span):
            edges += found.span()
        edges.append(span.end)
        return [self.trim(Span(*edges[i : i + 2])) for i in range(0, len(edges), 2)]

    def functions(self) -> Iterator[Function]:
        head_start = 0
        for mark in re.finditer(r"[;{}]", self.code):
            if mark.start() < head_start:
                continue
            head = Span(head_start, mark.start())
            head_start = mark.end()
            if mark[0] != "{" or not FUNCTION_TAIL.search(self[head]):
                continue
            head_start = self.inside(mark.start()).end + 1
            called = self.outermost(rf"\b({NAME})\s*(?:<[\w\s,]*>\s*)?(?=\()", head)
            name = next((call[1] for call in called if not ATTRIBUTE.fullmatch(call[1])), "")
            yield Function(name, "__global__" in self[head], Span(mark.start(), head_start))

    def launches(self, function: Function) -> list[list[Span]]:
        """The arguments between each <<< and >>>."""
        found = self.find(r"<<\s*<([^;]*?)>>\s*>(?=\s*\()", function.body)
        configurations = (self.split(",", Span(*launch.span(1))) for launch in found)
        return [arguments for arguments in configurations if len(arguments) >= 2]

    def assignments(self, function: Function) -> list[tuple[str, Span]]:
        """Each variable that is given a value, or whose member is, and that value."""
        result = []
        target = rf"\b({NAME})(?:\.[xyz])?\s*[-+*]?=(?!=)"
        for found in self.find(target, function.body):
            rest = Span(found.end(), function.body.end)
            end = next(self.outermost(r"[;,)}]", rest), None)
            result.append((found[1], self.trim(Span(rest.start, end.start() if end else rest.end))))
        for declaration in self.find(r"\bdim3\s+(?=\w)([^;]*);", function.body):
            for declarator in self.split(",", Span(*declaration.span(1))):
                if built := self.match(rf"({NAME})\s*(?=[({{])", declarator.start):
                    result.append((built[1], Span(built.end(), declarator.end)))
        return sorted(result, key=lambda assignment: assignment[1])


def names(code: str) -> set[str]:
    """The identifiers in the code, less those of members."""
    return set(re.findall(rf"(?<![\w.]){NAME}", code))
