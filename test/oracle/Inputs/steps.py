"""The parts that blocks.py makes kernels of. Each takes the program and returns lines."""

from pairs import function

FULL_MASK = "0xffffffff"


def guarded(condition, lines):
    return [f"if ({condition}) {{", *lines, "}"] if condition else lines


def loop(head, lines):
    return [f"for ({head}) {{", *lines, "}"]


def halving(p, start, end=0):
    """A loop's counter and head."""
    s = p.name("s")
    return s, f"int {s} = {start}; {s} > {end}; {s} {p.pick('>>= 1', '/= 2')}"


def doubling(p):
    s = p.name("s")
    return s, f"int {s} = 1; {s} < {p.block}; {s} {p.pick('<<= 1', '*= 2')}"


def fill(p, array):
    size = p.sizes[array]
    value = p.pick("in[i]", "in[i]", "acc", "i < n ? in[i] : 0")
    if p.chance(0.2):
        k = p.name("k")
        return loop(f"int {k} = t; {k} < {size}; {k} += {p.block}", [f"{array}[{k}] = in[{k}];"])
    guard = p.pick("i < n", "i < n", p.thread_condition()) if p.slips() else None
    if size == p.threads + 2:
        edges = guarded("t == 0", [f"{array}[0] = 0;"])
        if not p.slips():
            edges += guarded(f"t == {p.block} - 1", [f"{array}[t + 2] = in[i + 1];"])
        return guarded(guard, [f"{array}[t + 1] = {value};"]) + edges
    halves = p.pick(("t", f"t + {p.block}"), ("2 * t", "2 * t + 1"))
    indices = halves if size > p.threads else [p.pick("t", "t", f"{p.block} - 1 - t")]
    return guarded(guard, [f"{array}[{index}] = {value};" for index in indices])


def sometimes_guarded(p, lines):
    return guarded(p.thread_condition() if p.chance(0.3) else None, lines)


def load(p):
    element, guard = p.element(p.array(), is_own=p.chance(0.7))
    return sometimes_guarded(p, guarded(guard, [f"acc += {element};"]))


def store(p):
    element, guard = p.element(p.array(), is_own=not p.slips())
    statement = f"{element} {p.pick('=', '=', '+=')} {p.pick('acc', 'in[i]', 'in[i + 1]')};"
    return sometimes_guarded(p, guarded(guard, [statement]))


def exchange(p):
    return store(p) + p.barrier() + load(p)


def update(p):
    """Reads and writes with no barrier between, which is right for a thread's own slot."""
    array = p.array()
    target, guard = p.element(array, is_own=True)
    source, source_guard = p.element(p.array(), is_own=True) if p.slips() else (target, None)
    lines = [f"{target} = {source} + in[i];", f"acc += {target};"]
    return guarded(guard, guarded(source_guard, lines))


def stencil(p):
    array = p.array()
    guard = None if p.sizes[array] > p.threads else f"t + 2 < {p.block}"
    return guarded(guard, [f"acc += {array}[t] + {array}[t + 1] + {array}[t + 2];"])


def broadcast(p):
    """One thread stores, or many store the same."""
    element = f"{p.array()}[{p.pick(0, 3)}]"
    one = p.pick("t == 0", f"t == {p.block} - 1", "threadIdx.x == 0 && threadIdx.y == 0")
    if p.slips():
        one = p.pick("threadIdx.x == 0", "t % 32 == 0", "in[i] > 500")
    equal = p.pick("1", "in[blockIdx.x]", "n")
    lines = p.pick(
        guarded(one, [f"{element} = in[i];"]), sometimes_guarded(p, [f"{element} = {equal};"])
    )
    return [*lines, *p.barrier(), f"acc += {element};"]


def atomics(p):
    array = p.array()
    index = p.pick(p.common_index(), "(int)in[i] % 16")
    lines = sometimes_guarded(p, [f"atomicAdd(&{array}[{index}], {p.pick('1', 'in[i]')});"])
    return [*lines, *p.barrier(), f"acc += {array}[{p.pick('0', 't')}];"]


def transpose(p):
    tile = p.name("tile")
    turned = f"[t % {p.height}][t / {p.height}]"
    if p.width == p.height:
        turned = "[threadIdx.x][threadIdx.y]"
    return [
        f"__shared__ {p.type} {tile}[{p.height}][{p.width + p.pick(0, 1)}];",
        *guarded("i < n" if p.slips() else None, [f"{tile}[threadIdx.y][threadIdx.x] = acc;"]),
        *p.barrier(),
        f"acc += {tile}{turned};",
    ]


def tiles(p):
    array, k, j = p.array(), p.name("k"), p.name("j")
    lines = [f"{array}[t] = in[{k} * {p.block} + t];", *p.barrier()]
    lines += loop(f"int {j} = 0; {j} < {p.pick(4, 16)}; ++{j}", [f"acc += {array}[{j}];"])
    return loop(f"int {k} = 0; {k} < {p.pick(1, 2, 4)}; ++{k}", lines + p.barrier())


def double_buffer(p):
    pair, k = p.name("pair"), p.name("k")
    side = p.pick(f"{k} / 2", "0") if p.slips() else p.pick(f"{k} % 2", f"{k} & 1")
    lines = [f"{pair}[{side}][t] = in[i + {k}];", *p.barrier()]
    lines.append(f"acc += {pair}[{side}][{p.pick(f'{p.block} - 1 - t', 't ^ 1', '0')}];")
    head = f"int {k} = 0; {k} < {p.pick(2, 3, 4)}; ++{k}"
    return [f"__shared__ {p.type} {pair}[2][{p.threads}];", *loop(head, lines)]


def level(p, condition, statement):
    """One level of a tree, whose barrier may have slipped into the branch."""
    if p.slips():
        return guarded(condition, [statement, "__syncthreads();"])
    return guarded(condition, [statement]) + p.barrier()


def warp_tail(p, array):
    """Adds up the first 64 elements in the first warp."""
    s, head = halving(p, 32)
    if p.slips():
        view = p.name("view")
        lines = loop(head, [f"{view}[t] += {view}[t + {s}];"])
        return guarded("t < 32", [f"volatile {p.type} *{view} = {array};", *lines])
    v, wait = p.name("v"), "__syncwarp();"
    staged = [f"{p.type} {v} = {array}[t + {s}];", *p.barrier(wait), f"{array}[t] += {v};"]
    lines = p.pick(staged, guarded(f"t < {s}", [f"{array}[t] += {array}[t + {s}];"]))
    return guarded("t < 32", loop(head, lines + p.barrier(wait)))


def halving_sum(p):
    p.halves_unevenly |= p.threads.bit_count() > 1
    array, has_tail = p.array(), p.threads >= 64 and p.chance(0.4)
    s, head = halving(p, f"{p.block} / 2", 32 if has_tail else 0)
    lines = loop(head, level(p, f"t < {s}", f"{array}[t] += {array}[t + {s}];"))
    lines += warp_tail(p, array) if has_tail else []
    reader = "t == 0" if has_tail and not p.slips() else p.pick("t == 0", None)
    return lines + guarded(reader, [f"acc += {array}[0];"])


def doubling_sum(p):
    array, (s, head) = p.array(), doubling(p)
    at, test = p.pick(("t", f"t % (2 * {s}) == 0 && "), (f"2 * {s} * t", ""))
    lines = level(p, f"{test}{at} + {s} < {p.block}", f"{array}[{at}] += {array}[{at} + {s}];")
    return [*loop(head, lines), f"acc += {array}[0];"]


def scan(p):
    array, v, (s, head) = p.array(), p.name("v"), doubling(p)
    lines = [f"{p.type} {v} = 0;", *guarded(f"t >= {s}", [f"{v} = {array}[t - {s}];"])]
    lines += [*p.barrier(), f"{array}[t] += {v};", *p.barrier()]
    return [*loop(head, lines), f"acc += {array}[t];"]


def among_lanes(p, lines_for):
    """Lines for some lanes and a mask, which match unless there is a slip."""
    guard, mask = p.pick(*[(None, FULL_MASK)] * 3, ("t < 32", FULL_MASK), ("t % 32 < 16", "0xffff"))
    if p.slips():
        guard, mask = p.pick((None, "0xffff"), ("t < 16", FULL_MASK), ("i < n", FULL_MASK))
    return guarded(guard, lines_for(mask))


def warp_exchange(p):
    array, partner = p.array(), "(t + 1) % 16" if p.slips() else f"t ^ {p.pick(1, 4)}"
    return among_lanes(
        p,
        lambda mask: [
            f"{array}[t] = acc;",
            *p.barrier(f"__syncwarp({mask});"),
            f"acc += {array}[{partner}];",
        ],
    )


def shuffle(p):
    def lines_for(mask):
        kind = p.pick("down", "xor", "up", None)
        if not kind:
            return [f"acc += __shfl_sync({mask}, acc, {p.pick(0, 0, 15, 31)});"]
        s, head = halving(p, 16 if mask == FULL_MASK and p.threads >= 32 else 8)
        return loop(head, [f"acc += __shfl_{kind}_sync({mask}, acc, {s});"])

    return among_lanes(p, lines_for)


def branch(p):
    lines = guarded(p.condition(), p.sequence(p.pick(1, 2)))
    return lines + (["else {", *p.sequence(1), "}"] if p.chance(0.3) else [])


def branch_on_flag(p):
    """The condition is the same for all, if they read it between the same barriers."""
    flag = p.name("flag")
    lines = [f"__shared__ {p.type} {flag}[1];", *guarded("t == 0", [f"{flag}[0] = in[i];"])]
    return lines + p.barrier() + guarded(f"{flag}[0] > 500", p.sequence(2))


def repeat(p):
    k = p.name("k")
    head = p.pick(
        f"int {k} = 0; {k} < {p.pick(1, 2, 3, 6)}; ++{k}",
        f"int {k} = 0; {k} < n; {k} += {p.block}",
        f"int {k} = 0; {k} <= (int)blockIdx.x; ++{k}",
        f"int {k} = t; {k} < 2 * {p.block}; {k} += {p.block}",
    )
    if p.slips():
        head = p.pick(
            f"int {k} = t; {k} < n; {k} += {p.block}", f"int {k} = 0; {k} <= t % 2; ++{k}"
        )
    # A counter that starts at t makes no index of a thread's own.
    return loop(head, p.sequence(p.pick(1, 2), None if "= t;" in head else k) + p.barrier())


def leave(p):
    if p.in_helper:
        return load(p)
    condition = p.pick(p.uniform_condition(), "i >= n", p.thread_condition())
    return guarded(condition, ["out[i] = acc;", "return;"])


def helper(p):
    if p.in_helper:
        return exchange(p)
    outer, p.counters, p.in_helper = p.counters, [], True
    body = [*p.prologue(), *p.sequence(p.pick(1, 2)), "return acc;"]
    p.counters, p.in_helper = outer, False
    name = p.name(f"helper{p.seed}_")
    arrays = "".join(f"{p.type} *{array}, " for array in p.sizes)
    parameters = f"{arrays}const {p.type} *in, int n, {p.type} acc"
    p.helpers += function(f"__device__ {p.type} {name}({parameters})", body)
    call = [f"acc = {name}({', '.join(p.sizes)}, in, n, acc);"]
    in_both_arms = [*guarded(p.condition(), call), "else {", *call, "}"]
    return p.pick(call, call, call + p.barrier() + call, in_both_arms)


SIMPLE = [load, store, exchange, exchange, update, stencil, broadcast, atomics, transpose, leave]
SIMPLE += [tiles, double_buffer, halving_sum, halving_sum, doubling_sum, scan]
SIMPLE += [warp_exchange, shuffle, shuffle]
COMPOUND = [branch, branch, branch_on_flag, repeat, repeat, helper, helper]
