"""Holds every check to its "safe": runs generated programs on the CPU, and fails if a
launch shows the fault that a check has ruled out.
"""

import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import cpu
from programs import HELPERS, Assorted

# What cpu.h must never see under each check's "safe".
RULES_OUT = {
    "arch-feature": {"feature"},
    "block-size": {"block"},
    "bounds-guard": {"overrun"},
    "cluster-size": {"cluster"},
    "comma-operator": {"comma"},
    "dimension-mismatch": {"repeat"},
    "grid-coverage": {"gap"},
    "grid-size": {"grid"},
    "host-pointer": {"host"},
    "index-overflow": {"wrap"},
    "kernel-argument": {"alias"},
    "shared-memory": {"shared"},
    "swapped-dimensions": {"block", "gap", "overrun"},
    "unchecked-error": {"lost"},
}
# cpu.h has no registers or streams, and only races.py runs threads side by side.
NOT_SHOWN = {"block-shape", "divergent-barrier", "launch-resources", "shared-race", "stream-order"}


def main():
    options = cpu.parse_options(__doc__, 200).parse_args()
    proofs, faults, wrong = Counter(), Counter(), 0
    for seeds in cpu.batches(options, 100):
        programs = [Assorted(seed) for seed in seeds]
        text = HELPERS + "".join(program.source for program in programs)
        calls = [(program, *call) for program in programs for call in program.calls]
        runs = [(place, sizes) for place, call in enumerate(calls) for sizes in call[2]]
        with tempfile.TemporaryDirectory() as folder:
            report, _ = cpu.lint(options, Path(folder), text, "--list-launches", "--arch=sm_75")
            seen = cpu.run(options, Path(folder), text, [(call[1], 1) for call in calls], runs)

        shown = defaultdict(dict)
        for (place, sizes), run in zip(runs, seen, strict=True):
            # An index that has wrapped is that fault, wherever it lands.
            for fault in run.faults - ({"overrun"} if "wrap" in run.faults else set()):
                shown[calls[place][1].split("(")[0]][fault] = calls[place][0], sizes
        for launch in report["launches"]:
            for verdict in launch["verdicts"]:
                check = verdict["check"].removeprefix("cuda-launch-")
                if check in NOT_SHOWN:
                    continue
                found = RULES_OUT[check] & shown[launch["caller"]].keys()
                faults[check] += bool(found)
                if verdict["verdict"] != "safe":
                    continue
                proofs[check] += 1
                for fault in found:
                    program, sizes = shown[launch["caller"]][fault]
                    print(f"false proof: {check} in {launch['caller']}, but {sizes} show: {fault}")
                    print(program.source)
                    wrong += 1

    print(f"{options.count} programs, {wrong} false proofs")
    for check in RULES_OUT:
        print(f"{check}: {proofs[check]} proved, {faults[check]} with the fault")
    sys.exit(wrong > 0)


if __name__ == "__main__":
    main()
