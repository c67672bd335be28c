"""Compares cuda-launch-tidy's verdicts on generated launches with what happens
when every thread is run on the CPU. Fails if a correct pair draws a warning, or
if a check calls a pair safe that has its fault.
"""

import math
import re
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import cpu
from pairs import HELPERS, Pair

PAIRS_PER_FILE = 150
MAX_ITEMS = 1_000_000
# A multiple of every tile.
WHOLE_TILES = 2048
# The check whose "safe" rules each fault out.
RULED_OUT_BY = {
    "overrun": "cuda-launch-bounds-guard",
    "gap": "cuda-launch-grid-coverage",
    "block": "cuda-launch-block-size",
    "grid": "cuda-launch-grid-size",
}


def lint(pairs, options, folder):
    """Each pair's findings, and the checks that call all its launches safe."""
    text = HELPERS + "".join(pair.source for pair in pairs)
    owners = cpu.owners_of_lines(HELPERS, pairs)
    report, _ = cpu.lint(options, folder, text, "--list-launches")

    findings, safe, listed = defaultdict(list), defaultdict(set), set()
    for finding in report["findings"]:
        # What is reported in a helper leads to its pair by a note.
        lines = [said.get("line", 0) for said in [finding, *finding["notes"]]]
        findings[next(owners[line] for line in lines if owners[line])].append(finding)
    for launch in report["launches"]:
        pair = owners[launch["line"]]
        listed.add(pair)
        safe[pair] |= {v["check"] for v in launch["verdicts"] if v["verdict"] == "safe"}
    assert listed == set(pairs), "a launch is not listed"
    return findings, safe


def witness_of(finding, pair):
    """The sizes that a finding names, with a small one for each that it leaves open."""
    notes = " ".join(note["message"] for note in finding["notes"])
    named = dict(re.findall(r"\b([whd])'? = (\d+)", notes))
    return [int(named.get(extent, 3)) for extent in pair.extents]


def may_have_lucky_caller(pair):
    """A launcher that contradicts itself is reported for sizes that its caller does not pass."""
    return pair.sizes_from == "caller" and bool(pair.slips)


def sizes_to_run(pair, findings):
    is_open = pair.takes_sizes or may_have_lucky_caller(pair)
    witnesses = [witness_of(found, pair) for found in findings if is_open]
    # A size may be huge only because it has no part in the fault.
    witnesses += [[min(size, WHOLE_TILES) for size in sizes] for sizes in witnesses]
    witnesses += [
        [*sizes[:axis], 3, *sizes[axis + 1 :]]
        for sizes in witnesses
        if math.prod(sizes) >= MAX_ITEMS
        for axis in range(len(sizes))
    ]
    return pair.samples() + [sizes for sizes in witnesses if 0 < math.prod(sizes) < MAX_ITEMS]


def is_beyond_judging(finding, pair):
    if finding["check"] == "cuda-launch-index-overflow":
        return pair.takes_sizes and math.prod(witness_of(finding, pair)) >= MAX_ITEMS
    # The check takes a guard's word for how much data there is.
    misleads = pair.states_wrong_extent or pair.states_extra_item
    return misleads and finding["check"] == RULED_OUT_BY["gap"]


def minds_repeat(pair, findings):
    """Writing the same value twice does no harm, but bears out a warning of repeated work."""
    checks = {finding["check"] for finding in findings[pair]}
    return pair.accumulates or checks == {"cuda-launch-dimension-mismatch"}


def run_on_cpu(pairs, findings, options, folder):
    """Each pair's faults, with sizes that show them; and the pairs that only a caller saves."""
    text = HELPERS + "".join(pair.source for pair in pairs)
    calls = [(pair.call, pair.spacing) for pair in pairs]

    runs = [
        (place, sizes)
        for place, pair in enumerate(pairs)
        for sizes in sizes_to_run(pair, findings[pair])
    ]
    faults, lucky = defaultdict(dict), set()
    for (place, sizes), seen in zip(runs, cpu.run(options, folder, text, calls, runs), strict=True):
        pair = pairs[place]
        for fault in sorted(seen.faults):
            if not (fault in RULED_OUT_BY or (fault == "repeat" and minds_repeat(pair, findings))):
                continue
            if may_have_lucky_caller(pair) and sizes != pair.constants:
                lucky.add(pair)
            else:
                faults[pair].setdefault(fault, sizes)
    return faults, lucky


def disagreements(pair, findings, safe, faults, is_lucky):
    if not faults and not is_lucky:
        for finding in findings:
            if is_beyond_judging(finding, pair):
                continue
            notes = "".join(f"\n  note: {note['message']}" for note in finding["notes"])
            yield f"false alarm: {finding['message']} [{finding['check']}]{notes}"
    for fault, sizes in faults.items():
        checks = {RULED_OUT_BY.get(fault)}
        if fault in ("overrun", "gap", "block"):
            checks.add("cuda-launch-swapped-dimensions")
        if not (fault == "gap" and pair.states_wrong_extent):
            for check in checks & safe:
                yield f"false proof: {check}, but sizes {sizes} show: {fault}"


def main():
    parser = cpu.parse_options(__doc__, 2 * PAIRS_PER_FILE)
    parser.add_argument("--show-misses", action="store_true", help="print the faults not found")
    options = parser.parse_args()

    count = Counter()
    for seeds in cpu.batches(options, PAIRS_PER_FILE):
        pairs = [Pair(seed) for seed in seeds]
        with tempfile.TemporaryDirectory() as folder:
            findings, safe = lint(pairs, options, Path(folder))
            faults, lucky = run_on_cpu(pairs, findings, options, Path(folder))
        for pair in pairs:
            remarks = list(
                disagreements(pair, findings[pair], safe[pair], faults[pair], pair in lucky)
            )
            count["disagreements"] += len(remarks)
            count["faulty"] += bool(faults[pair])
            count["found"] += bool(faults[pair] and findings[pair])
            if not faults[pair]:
                count["unjudged"] += sum(is_beyond_judging(f, pair) for f in findings[pair])
            count["provable"] += not faults[pair] and pair.allocates
            count["proved"] += not faults[pair] and RULED_OUT_BY["overrun"] in safe[pair]
            if options.show_misses and faults[pair] and not findings[pair]:
                remarks.append(f"missed: {faults[pair]}")
            if remarks:
                print(*(f"seed {pair.seed}: {r}" for r in remarks), pair.source, sep="\n")

    correct = count["provable"]
    print(f"{options.count} pairs, {count['disagreements']} disagreements")
    print(f"{count['faulty']} faulty, {100 * count['found'] // max(count['faulty'], 1)}% found")
    share = 100 * count["proved"] // max(correct, 1)
    print(f"{correct} correct with their allocations in sight, {share}% proved within bounds")
    print(f"{count['unjudged']} warnings on correct pairs that a run on the CPU cannot judge")
    sys.exit(count["disagreements"] > 0)


if __name__ == "__main__":
    main()
