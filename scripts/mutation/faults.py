"""The kinds of fault, each as a function that yields the edits which plant it."""

import random
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from .source import NAME, Function, Source, Span, names

BLOCK_FACTORS = (2, 8, 16)
COMPARISON = r"(?<![<>-])[<>]=?(?![<>])"
EXIT = r"\s*(?:return\s*;|\{\s*return\s*;\s*\})"
DIVISOR = rf"(?:{NAME}(?:(?:\.|->|::){NAME})*|\d+)"
ROUNDING_HELPER = r"(?i:\w*(?:ceil_?div|div_?ceil|div_?up|div_?round_?up)\w*)"
# A check that is given no status, at most a message, has to fetch one.
ERROR_READ = (
    r"(?i:\w*(?:last_?(?:cuda_?)?error|launch_?check|check_?kernel|kernel_?check)\w*"
    r"|\w*check\w*(?=\s*\(\s*\)))"
)
# Groups are known by their usual names: a grid's or a stream's sync() is no such barrier.
GROUP = r"(?i:\w*(?:block|blk|cta|tile|warp|group)\w*|tb|g)"
BARRIER = (
    r"__sync(?:threads|warp)|(?:cg|cooperative_groups)::sync(?!\s*\(\s*\w*grid)"
    rf"|(?:{NAME}::)*(?!\w*(?i:grid)){GROUP}(?:\(\))?\.sync"
)


@dataclass(frozen=True)
class Edit:
    span: Span
    text: str


@dataclass(frozen=True)
class Guard:
    """One comparison in an outermost `if` of a kernel that bounds an index from above."""

    operator: Span
    deletion: Edit


def derived_from_block_index(source: Source, kernel: Function) -> Callable[[Span], bool]:
    derived = {"blockIdx"}

    def is_derived(value: Span) -> bool:
        # What is loaded through an index is data.
        return bool(derived & names(re.sub(r"\[.*\]", "", source[value], flags=re.S)))

    for name, value in source.assignments(kernel):
        if is_derived(value):
            derived.add(name)
    return is_derived


def guards(source: Source, function: Function) -> Iterator[Guard]:
    if not function.is_kernel:
        return
    is_index = derived_from_block_index(source, function)
    for branch in source.outermost(r"\bif\s*(?=\()", source.inside(function.body.start)):
        condition = source.inside(branch.end())
        leaves = source.match(EXIT, condition.end + 1)
        terms = source.split(r"\|\|" if leaves else "&&", condition)
        for term in terms:
            comparison = source.unwrap(term)
            operators = list(source.outermost(rf"{COMPARISON}|&&|\|\|", comparison))
            if len(operators) != 1 or operators[0][0][0] not in "<>":
                continue
            operator = Span(*operators[0].span())
            index, bound = (
                Span(comparison.start, operator.start),
                Span(operator.end, comparison.end),
            )
            if source[operator].startswith(">") != bool(leaves):
                index, bound = bound, index
            if not is_index(index) or is_index(bound):
                continue
            if leaves and len(terms) == 1 and not source.match(r"\s*else\b", leaves.end()):
                yield Guard(operator, Edit(Span(branch.start(), leaves.end()), ";"))
            else:
                yield Guard(operator, Edit(term, "false" if leaves else "true"))


def delete_guard(source: Source, function: Function) -> Iterator[Edit]:
    return (guard.deletion for guard in guards(source, function))


def loosen_guard(source: Source, function: Function) -> Iterator[Edit]:
    for guard in guards(source, function):
        operator = source[guard.operator]
        is_inclusive, leaves = operator.endswith("="), guard.deletion.text != "true"
        if is_inclusive == leaves:
            yield Edit(guard.operator, operator[0] if leaves else operator + "=")


def grid_expressions(source: Source, function: Function) -> list[Span]:
    """The grids of the function's launches, and the values that flow into them."""
    expressions = [launch[0] for launch in source.launches(function)]
    wanted = {name for grid in expressions for name in names(source[grid])}
    for name, value in reversed(source.assignments(function)):
        if name in wanted:
            expressions.append(value)
            wanted |= names(source[value])
    return expressions


def floor_of_sum(source: Source, bracket: int) -> Edit | None:
    """Rewrites (n + d - 1) / d, (n + 255) / 256 and (n - 1) / d + 1."""
    dividend = source.inside(bracket)
    division = source.match(rf"\)\s*/\s*({DIVISOR}|\([^()]*\))(\s*\+\s*1\b)?", dividend.end)
    if not division:
        return None
    divisor = re.escape(re.sub(r"\s", "", division[1]).strip("()"))
    paddings = [rf"\+\(*{divisor}\)?-1\)?", rf"-1\+\(?{divisor}\)?"]
    if divisor.isdigit():
        paddings.append(rf"\+{int(divisor) - 1}")
    if division[2]:
        paddings = ["-1"]
    for sign in source.outermost(r"\+|-(?!>)", dividend):
        rest = re.sub(r"\s", "", source[Span(sign.start(), dividend.end)])
        if re.fullmatch("|".join(paddings), rest):
            kept = source.trim(Span(dividend.start, sign.start()))
            return Edit(Span(kept.end, division.end()), f") / {division[1]}")
    return None


def floor_division(source: Source, function: Function) -> Iterator[Edit]:
    for expression in grid_expressions(source, function):
        for bracket in source.find(r"\(", expression):
            if edit := floor_of_sum(source, bracket.start()):
                yield edit
        for call in source.find(rf"(?:{NAME}::)*\b{ROUNDING_HELPER}\s*\(", expression):
            inside = source.inside(call.end() - 1)
            if len(arguments := source.split(",", inside)) == 2:
                quotient = " / ".join(operand(source, argument) for argument in arguments)
                yield Edit(Span(call.start(), inside.end + 1), f"({quotient})")
        for call in source.find(r"\bceil(?=f?\s*\()", expression):
            yield Edit(Span(*call.span()), "floor")


def operand(source: Source, span: Span) -> str:
    return source[span] if re.fullmatch(DIVISOR, source[span]) else f"({source[span]})"


def block_width(source: Source, function: Function, block: Span) -> Span:
    """Where a dim3 gets its x; the block itself if it is not known to be one."""
    value = block
    for name, assigned in source.assignments(function):
        if name == source[block] and assigned.start < block.start:
            value = assigned
    is_constructed = value != block and source.code[: value.start].rstrip().endswith(source[block])
    opening = source.match(r"[({]" if is_constructed else r"dim3\s*[({]|\{", value.start)
    return source.split(",", source.inside(opening.end() - 1))[0] if opening else block


def multiply_block(source: Source, function: Function) -> Iterator[Edit]:
    for launch in source.launches(function):
        width = block_width(source, function, launch[1])
        factor = random.Random(width.start).choice(BLOCK_FACTORS)
        yield Edit(width, f"{operand(source, width)} * {factor}")


def reshape_block(source: Source, function: Function) -> Iterator[Edit]:
    """Three quarters of a power of two is none, and below 128 is no whole number of warps."""
    for launch in source.launches(function):
        width = block_width(source, function, launch[1])
        # It would leave no thread, or one.
        if source[width] not in ("1", "2"):
            yield Edit(width, f"{operand(source, width)} * 3 / 4")


def delete_barrier(source: Source, function: Function) -> Iterator[Edit]:
    for call in source.find(rf"(?<![\w.:>])(?:{BARRIER})\s*\(", function.body):
        end = source.inside(call.end() - 1).end + 1
        # The semicolon stays, since the barrier may be all of a branch.
        if source.match(r"\s*;", end):
            yield Edit(Span(call.start(), end), "")


def delete_check(source: Source, function: Function) -> Iterator[Edit]:
    launches = source.launches(function)
    if not launches:
        return
    for read in source.find(rf"\b{ERROR_READ}", function.body):
        call = source.match(r"\s*\(", read.end())
        end = source.inside(call.end() - 1).end + 1 if call else read.end()
        if end < launches[0][0].start:
            continue
        before = max(source.code.rfind(mark, 0, read.start()) for mark in ";{}") + 1
        start = source.trim(Span(before, end)).start
        wrapper = source.match(rf"(?!(?:if|while)\b){NAME}\s*\(", start)
        if call and "<<<" in source[Span(call.end(), end)]:
            yield Edit(Span(read.start(), call.end() - 1), "")
        elif wrapper and source.inside(wrapper.end() - 1).end >= end - 1:
            yield Edit(Span(start, source.inside(wrapper.end() - 1).end + 1), "")
        elif start == read.start():
            yield Edit(Span(start, end), "")
        elif call and read[0] in ("cudaGetLastError", "cudaPeekAtLastError"):
            yield Edit(Span(read.start(), end), "cudaSuccess")


def swap_grid_and_block(source: Source, function: Function) -> Iterator[Edit]:
    for grid, block, *_ in source.launches(function):
        if source[grid] != source[block]:
            yield Edit(Span(grid.start, block.end), f"{source[block]}, {source[grid]}")


def drop_shared_memory(source: Source, function: Function) -> Iterator[Edit]:
    for launch in source.launches(function):
        if len(launch) == 3 and source[launch[2]] != "0":
            yield Edit(Span(launch[1].end, launch[2].end), "")
        elif len(launch) > 3 and source[launch[2]] != "0":
            yield Edit(launch[2], "0")


KINDS: dict[str, Callable[[Source, Function], Iterator[Edit]]] = {
    "delete-guard": delete_guard,
    "loosen-guard": loosen_guard,
    "floor-division": floor_division,
    "multiply-block": multiply_block,
    "delete-check": delete_check,
    "swap-grid-and-block": swap_grid_and_block,
    "drop-shared-memory": drop_shared_memory,
    "delete-barrier": delete_barrier,
    "reshape-block": reshape_block,
}
