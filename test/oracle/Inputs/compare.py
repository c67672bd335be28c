"""Compares cuda-launch-tidy's verdicts on generated launches with what happens
when every thread is run on the CPU. Fails if a correct pair draws a warning, or
if a check calls a pair safe that has its fault.
"""

import argparse
import json
import math
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from pairs import HELPERS, Pair

BUILT_TOOL = Path(__file__).resolve().parents[3] / "build" / "bin" / "cuda-launch-tidy"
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
    text = "#include <assert.h>\n#include <math.h>\n#include <stdlib.h>\n" + HELPERS
    owners = [None] * (text.count("\n") + 1)
    for pair in pairs:
        text += pair.source
        owners += [pair] * pair.source.count("\n")
    (folder / "pairs.cu").write_text(text)
    command = [options.tool, "--list-launches", "--format=json", "--config={}", "pairs.cu"]
    linted = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert linted.returncode == 0, linted.stderr
    report = json.loads(linted.stdout)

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


def sizes_to_run(pair, findings):
    witnesses = [witness_of(found, pair) for found in findings if pair.takes_sizes]
    # A size may be huge only because it has no part in the fault.
    witnesses += [[min(size, WHOLE_TILES) for size in sizes] for sizes in witnesses]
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
    """Each pair's faults, with sizes that show them."""
    text = HELPERS + "".join(pair.source for pair in pairs)
    text = re.sub(r"(const )?float \*", "Buffer ", text)
    text = re.sub(r"(\w+)<<<(.*)>>>(.*);", r"launch(\2, [&] { \1\3; });", text)
    text += "const Pair Pairs[] = {\n"
    for pair in pairs:
        run = f"[](long w, long h, long d, Buffer memory) {{ return {pair.call}; }}"
        text += f"{{{run}, {pair.spacing}}},\n"
    (folder / "pairs.cpp").write_text(text + "};\nint main() { return runPairs(Pairs); }\n")
    header = Path(__file__).resolve().with_name("cpu.h")
    command = [options.compiler, "-std=c++17", "-w", "-include", header, "pairs.cpp", "-o", "pairs"]
    subprocess.run(command, cwd=folder, check=True)

    runs = [
        (place, sizes)
        for place, pair in enumerate(pairs)
        for sizes in sizes_to_run(pair, findings[pair])
    ]
    lines = "".join("{} {} {} {}\n".format(place, *sizes, 1, 1) for place, sizes in runs)
    output = subprocess.check_output([folder / "pairs"], input=lines, text=True)
    faults = defaultdict(dict)
    for (place, sizes), line in zip(runs, output.splitlines(), strict=True):
        for fault in line.split():
            if fault in RULED_OUT_BY or (
                fault == "repeat" and minds_repeat(pairs[place], findings)
            ):
                faults[pairs[place]].setdefault(fault, sizes)
    return faults


def disagreements(pair, findings, safe, faults):
    if not faults:
        for finding in findings:
            if is_beyond_judging(finding, pair):
                continue
            notes = "".join(f"\n  note: {note['message']}" for note in finding["notes"])
            yield f"false alarm: {finding['message']} [{finding['check']}]{notes}"
    for fault, sizes in faults.items():
        if RULED_OUT_BY.get(fault) in safe and not (fault == "gap" and pair.states_wrong_extent):
            yield f"false proof: {RULED_OUT_BY[fault]}, but sizes {sizes} show: {fault}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=2 * PAIRS_PER_FILE)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--show-misses", action="store_true", help="print the faults not found")
    parser.add_argument("--tool", type=os.path.abspath, default=BUILT_TOOL)
    parser.add_argument("--compiler", default="clang++-22")
    options = parser.parse_args()

    seeds = range(options.first_seed, options.first_seed + options.pairs)
    count = Counter()
    for start in range(0, len(seeds), PAIRS_PER_FILE):
        pairs = [Pair(seed) for seed in seeds[start : start + PAIRS_PER_FILE]]
        with tempfile.TemporaryDirectory() as folder:
            findings, safe = lint(pairs, options, Path(folder))
            faults = run_on_cpu(pairs, findings, options, Path(folder))
        for pair in pairs:
            remarks = list(disagreements(pair, findings[pair], safe[pair], faults[pair]))
            count["disagreements"] += len(remarks)
            count["faulty"] += bool(faults[pair])
            count["found"] += bool(faults[pair] and findings[pair])
            if not faults[pair]:
                count["unjudged"] += sum(is_beyond_judging(f, pair) for f in findings[pair])
            count["proved"] += not faults[pair] and RULED_OUT_BY["overrun"] in safe[pair]
            if options.show_misses and faults[pair] and not findings[pair]:
                remarks.append(f"missed: {faults[pair]}")
            if remarks:
                print(*(f"seed {pair.seed}: {r}" for r in remarks), pair.source, sep="\n")

    correct = len(seeds) - count["faulty"]
    print(f"{len(seeds)} pairs, {count['disagreements']} disagreements")
    print(f"{count['faulty']} faulty, {100 * count['found'] // max(count['faulty'], 1)}% found")
    print(f"{correct} correct, {100 * count['proved'] // max(correct, 1)}% proved within bounds")
    print(f"{count['unjudged']} warnings on them that a run on the CPU cannot judge")
    sys.exit(count["disagreements"] > 0)


if __name__ == "__main__":
    main()
