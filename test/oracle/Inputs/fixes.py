"""Applies the fixes to generated programs, and runs each launch on the CPU before and
after. Fails if a run that was right writes anything else afterwards or reports a
failure, or if any run gains an overrun. A fix on a note is held to the same, unless
the program is known to contradict what the note assumes.
"""

import difflib
import sys
import tempfile
from collections import Counter
from pathlib import Path

import cpu
from programs import HELPERS, Assorted, SharedKernel

# Neither is visible in a run in which the launch is accepted.
UNSEEN = {"lost", "comma"}


def is_right(run, sizes):
    """A launch with no items is rejected, and nothing is the worse for it."""
    faults = run.faults - UNSEEN - ({"grid", "block"} if 0 in sizes else set())
    return not faults and not run.reports


def damage(before, after, sizes):
    if is_right(before, sizes) and (after.written != before.written or not is_right(after, sizes)):
        return "a right run has changed"
    gained = (after.faults - before.faults) & {"overrun", "shared"}
    # A launch that was rejected, or reached too little, may have had more faults in store.
    if gained and not before.faults & {"block", "grid", "shared", "comma", "gap"}:
        return f"a run has gained {', '.join(gained)}"
    return None


def has_fix(finding, mode):
    notes = finding["notes"] if mode == "--fix-notes" else []
    return any(said.get("fix") for said in [finding, *notes])


def contradicts(program, findings):
    notes = " ".join(note["message"] for finding in findings for note in finding["notes"])
    return program.needs_padding and "nothing needs what the surplus threads write" in notes


def source_of(program, text):
    """The program's functions in text, which a fix may have changed."""
    start = text.rindex("\n", 0, text.index(f" kernel{program.seed}(")) + 1
    end = text.find(f" kernel{program.seed + 1}(")
    return text[start:] if end < 0 else text[start : text.rindex("\n", 0, end) + 1]


def try_batch(programs, options, folder, count):
    text = HELPERS + "".join(program.source for program in programs)
    owners = cpu.owners_of_lines(HELPERS, programs)
    calls = [(program, *call) for program in programs for call in program.calls]
    runs = [(place, sizes) for place, call in enumerate(calls) for sizes in call[2]]

    def run(code):
        return cpu.run(options, folder, code, [(c[1], c[0].spacing) for c in calls], runs)

    before = run(text)
    findings = {program: [] for program in programs}
    for finding in cpu.lint(options, folder, text, "--arch=sm_75")[0]["findings"]:
        lines = [said.get("line", 0) for said in [finding, *finding["notes"]]]
        findings[next(owners[line] for line in lines if owners[line])].append(finding)

    for mode in ("--fix", "--fix-notes"):
        _, fixed = cpu.lint(options, folder, text, "--arch=sm_75", mode)
        damaged = {}
        for (place, sizes), old, new in zip(runs, before, run(fixed), strict=True):
            program, call, _ = calls[place]
            if source_of(program, fixed) == program.source:
                continue
            count[mode, "right"] += is_right(old, sizes)
            count[mode, "mended"] += not is_right(old, sizes) and is_right(new, sizes)
            excused = mode == "--fix-notes" and contradicts(program, findings[program])
            if (why := damage(old, new, sizes)) and not excused:
                damaged[program] = f"{mode}: {why}: {call} with {sizes}: {old} {new}"
        for program, why in damaged.items():
            lines = program.source.splitlines(), source_of(program, fixed).splitlines()
            print(why, *difflib.unified_diff(*lines, n=99, lineterm=""), sep="\n")
        count["damaged"] += len(damaged)
        for found in findings.values():
            count.update((mode, f["check"]) for f in found if has_fix(f, mode))


def main():
    options = cpu.parse_options(__doc__, 200).parse_args()
    count = Counter()
    for seeds in cpu.batches(options, 100):
        # One opt-in that may fail unnoticed would put every added check on a note.
        programs = [
            SharedKernel(seed) if seed % 2 else Assorted(seed, checks_opt_in=True) for seed in seeds
        ]
        with tempfile.TemporaryDirectory() as folder:
            try_batch(programs, options, Path(folder), count)

    print(f"{options.count} programs, {count['damaged']} damaged")
    for mode in ("--fix", "--fix-notes"):
        print(f"{mode}: {count[mode, 'right']} right runs kept, {count[mode, 'mended']} mended")
        checks = sorted(key[1] for key in count if key[0] == mode and "-" in key[1])
        print(*(f"  {check}: {count[mode, check]}" for check in checks), sep="\n")
    sys.exit(count["damaged"] > 0)


if __name__ == "__main__":
    main()
