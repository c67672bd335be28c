"""Compares the checks of shared memory and barriers with what happens when the threads
of generated programs run on the CPU. Fails on a warning whose fault does not show, on a
"safe" whose fault does, and on a fix that changes a right program or makes one diverge.
"""

import difflib
import re
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import cpu
from blocks import HELPERS, Program, main_of
from fibers import Runner

PROGRAMS_PER_FILE = 100
RACE, BARRIER = "cuda-launch-shared-race", "cuda-launch-divergent-barrier"
# It may report their faults in their place. Its own, a wrong sum, shows in no run.
SHAPE = "cuda-launch-block-shape"
# The run stops at these.
DIVERGES = {"divergence", "deadlock", "own-mask"}
FAULTS_OF = {RACE: {"race", "unwritten"}, BARRIER: DIVERGES | {"absent-lane"}}


def text_of(programs):
    return HELPERS + "".join(program.source for program in programs) + main_of(programs)


def lint(programs, options, folder):
    """Each program's findings, and the checks that call its launch safe."""
    owners = cpu.owners_of_lines(HELPERS, programs)
    checks = f"--checks=-*,{RACE},{BARRIER},{SHAPE}"
    report, _ = cpu.lint(options, folder, text_of(programs), checks, "--list-launches")
    findings, safe = defaultdict(list), {}
    for finding in report["findings"]:
        findings[owners[finding["line"]]].append(finding)
    for launch in report["launches"]:
        verdicts = launch["verdicts"]
        safe[owners[launch["line"]]] = {v["check"] for v in verdicts if v["verdict"] == "safe"}
    assert safe.keys() == set(programs), "a launch is not listed"
    return findings, safe


def borne_out_by(finding):
    """A skew or a harmless race is undefined too, though it refutes no "safe"."""
    if finding["check"] == BARRIER:
        return FAULTS_OF[BARRIER] | {"skew"}
    is_unwritten = "no thread has written" in finding["message"]
    return {"unwritten"} if is_unwritten else {"race", "harmless-race"}


def disagreements(findings, safe, faults):
    for check in [BARRIER] if faults & (DIVERGES | {"skew"}) else [RACE, BARRIER]:
        if check in safe and faults & FAULTS_OF[check]:
            yield f"false proof: {check}, but the CPU shows: {' '.join(sorted(faults))}"
        for finding in findings:
            if finding["check"] == check and not faults & borne_out_by(finding):
                yield f"false alarm: {finding['message']}"


def doubts(program, findings, faults):
    """Only a halving sum needs more of a block than the CPU can see."""
    if faults or program.halves_unevenly:
        return []
    return [f"doubtful: {f['message']}" for f in findings if f["check"] == SHAPE]


def tally(count, findings, safe, faults):
    """Returns whether a fault was missed."""
    is_faulty = any(faults & shown for shown in FAULTS_OF.values())
    count["faulty"] += is_faulty
    count["found"] += is_faulty and bool(findings)
    count["correct"] += not faults
    count["proved"] += not faults and safe >= FAULTS_OF.keys()
    for fault in faults:
        count[fault, "shown"] += 1
        count[fault, "found"] += bool(findings)
    return is_faulty and not findings


def fixed_sources(programs, options, folder, mode):
    """What becomes of the programs that the fixes change."""
    # A fix of a block's shape is meant to change the output.
    _, text = cpu.lint(options, folder, text_of(programs), f"--checks=-*,{RACE},{BARRIER}", mode)
    rest = text[text.index(HELPERS) + len(HELPERS) :]
    sources = re.findall(r"(?ms).*?^void run\d+\(\).*?^}\n", rest[: rest.index("int main()")])
    pairs = zip(programs, sources, strict=True)
    return {program: source for program, source in pairs if source != program.source}


def damage(before, after):
    if not before.faults and after != before:
        return "a right program has changed"
    if after.faults & DIVERGES and not before.faults & DIVERGES:
        return "the fixed program diverges"
    return None


def report(program, remarks, options):
    print(*(f"seed {program.seed}: {remark}" for remark in remarks), program.source, sep="\n")
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)
        comments = "".join(f"// {line}\n" for remark in remarks for line in remark.splitlines())
        (options.keep / f"{program.seed}.cu").write_text(
            comments + cpu.INCLUDES + text_of([program])
        )


def try_batch(programs, options, runner, count):
    ran = runner.run(text_of(programs), [program.launcher for program in programs])
    runs = dict(zip(programs, ran, strict=True))
    findings, safe = lint(programs, options, runner.folder)
    remarks = defaultdict(list)
    for program, (_, faults) in runs.items():
        assert "overrun" not in faults, f"seed {program.seed} is out of bounds"
        remarks[program] += disagreements(findings[program], safe[program], faults)
        count["disagreements"] += len(remarks[program])
        doubtful = doubts(program, findings[program], faults)
        count["doubtful"] += len(doubtful)
        remarks[program] += doubtful
        if tally(count, findings[program], safe[program], faults) and options.show_misses:
            remarks[program].append(f"missed: {' '.join(sorted(faults))}")

    warned = [program for program in programs if findings[program]]
    for mode in ("--fix", "--fix-notes"):
        fixed = fixed_sources(warned, options, runner.folder, mode)
        ran = runner.run("".join(fixed.values()), [program.launcher for program in fixed])
        for (program, source), after in zip(fixed.items(), ran, strict=True):
            count[mode, "changed"] += 1
            count[mode, "mended"] += bool(runs[program].faults) and not after.faults
            if why := damage(runs[program], after):
                count["damaged"] += 1
                diff = difflib.unified_diff(program.source.splitlines(), source.splitlines())
                remarks[program].append("\n".join([f"{mode}: {why}", *list(diff)[3:]]))
    for program in programs:
        if remarks[program]:
            report(program, remarks[program], options)


def percent(part, whole):
    return f"{100 * part // max(whole, 1)}%"


def main():
    parser = cpu.parse_options(__doc__, PROGRAMS_PER_FILE)
    parser.add_argument("--show-misses", action="store_true", help="print the faults not found")
    parser.add_argument("--keep", type=Path, help="a folder for the programs that are printed")
    options = parser.parse_args()

    count = Counter()
    with tempfile.TemporaryDirectory() as folder:
        runner = Runner(options.compiler, Path(folder))
        for seeds in cpu.batches(options, PROGRAMS_PER_FILE):
            try_batch([Program(seed) for seed in seeds], options, runner, count)

    wrong, damaged = count["disagreements"], count["damaged"]
    print(f"{options.count} programs, {wrong} disagreements, {damaged} damaged")
    print(f"{count['faulty']} faulty, {percent(count['found'], count['faulty'])} found")
    for fault in sorted(set().union(*FAULTS_OF.values())):
        print(f"  {fault}: {count[fault, 'found']} of {count[fault, 'shown']}")
    print(f"{count['correct']} correct, {percent(count['proved'], count['correct'])} proved")
    print(f"{count['doubtful']} warnings of a block's shape with no fault and no uneven halving")
    for mode in ("--fix", "--fix-notes"):
        print(f"{mode}: {count[mode, 'changed']} changed, {count[mode, 'mended']} mended")
    sys.exit(wrong + damaged > 0)


if __name__ == "__main__":
    main()
