"""Measures recall: plants one fault at a time in a copy of a project, and lints it.

`choose` writes a list of mutants, and `run` lints those of a list. The project's
own files are only read. A mutant need not be a fault: read it before counting it.
"""

import argparse
import json
import os
import shutil
import sys
import tempfile
from collections import Counter
from dataclasses import asdict
from pathlib import Path

from mutation.faults import KINDS
from mutation.mutant import Mutant, sample
from mutation.project import Error, Json, Project, Scratch
from mutation.source import Source, read, write

FORMAT_VERSION = 1


def new_findings(before: Json, after: Json) -> list[Json]:
    """A finding that is only reworded is not new."""

    def place(finding: Json) -> Json:
        return {key: finding[key] for key in ("file", "line", "check")}

    known = [place(finding) for finding in before["findings"]]
    return [
        {**place(finding), "message": finding["message"]}
        for finding in after["findings"]
        if place(finding) not in known
    ]


def verdicts_near(mutant: Mutant, text: str, report: Json) -> list[Json]:
    """What the checks said of the launches in, or of, the mutated function."""
    source = Source(text)
    body = next(f.body for f in source.functions() if mutant.offset < f.body.end)
    lines = range(source.line(body.start), source.line(body.end) + 1)
    result = []
    for launch in report["launches"]:
        kernel = launch["kernel"].partition("<")[0].split("::")[-1]
        if kernel == mutant.function or (launch["file"] == mutant.file and launch["line"] in lines):
            for verdict in launch["verdicts"]:
                if (entry := {"line": launch["line"], **verdict}) not in result:
                    result.append(entry)
    return result


def judge_in(unit: str, scratch: Scratch, mutant: Mutant) -> Json:
    before = scratch.original_report(unit)
    if before["failures"]:
        return {"outcome": "not-analysed", "cause": before["failures"][0]["cause"]}
    path = scratch.root / mutant.file
    original = read(path)
    write(path, mutant.apply(original))
    after = scratch.lint([unit])
    write(path, original)
    if after["failures"]:
        return {"outcome": "not-analysed", "cause": after["failures"][0]["cause"]}
    if findings := new_findings(before, after):
        return {"outcome": "caught", "findings": findings}
    return {"outcome": "missed", "verdicts": verdicts_near(mutant, original, after)}


def judge(scratch: Scratch, mutant: Mutant) -> Json:
    """Only a file that uses a header's function can show a fault in it."""
    results = []
    for unit in mutant.units:
        results.append(judge_in(unit, scratch, mutant))
        if results[-1]["outcome"] == "caught":
            return results[-1]
    return max(results, key=lambda r: (r["outcome"] == "missed", bool(r.get("verdicts"))))


def print_summary(results: list[Json]) -> None:
    counts = Counter((kind, r["outcome"]) for r in results for kind in (r["kind"], "all"))
    print(f"{'kind':20} caught missed not-analysed")
    for kind in [*KINDS, "all"]:
        caught, missed = counts[kind, "caught"], counts[kind, "missed"]
        print(f"{kind:20} {caught:6} {missed:6} {counts[kind, 'not-analysed']:12}")


def save(path: Path, document: Json) -> None:
    path.write_text(json.dumps(document, indent=1) + "\n")


def choose(options: argparse.Namespace) -> None:
    project = Project(options.tool, options.root, options.arguments)
    mutants = sample(project, options.kinds, options.seed, options.count, options.files)
    document = {
        "version": FORMAT_VERSION,
        "root": str(project.root),
        "arguments": options.arguments,
        "mutants": [asdict(mutant) for mutant in mutants],
    }
    save(options.output, document)
    print(f"chose {len(mutants)} mutants")


def load(path: Path) -> tuple[Json, list[Mutant]]:
    """Reads a list of mutants, or the results of an earlier run."""
    try:
        document = json.loads(path.read_bytes())
        if document["version"] != FORMAT_VERSION:
            raise Error(f"{path} is not of version {FORMAT_VERSION}")
        header = {key: document[key] for key in ("version", "root", "arguments")}
        fields = Mutant.__dataclass_fields__
        return header, [Mutant(**{key: m[key] for key in fields}) for m in document["mutants"]]
    except (ValueError, KeyError, TypeError) as error:
        raise Error(f"{path} is not a list of mutants: {error!r}") from None


def run(options: argparse.Namespace) -> None:
    header, mutants = load(options.list)
    if options.only:
        wanted = set(options.only.read_text().splitlines()) - {""}
        if strangers := wanted - {mutant.id for mutant in mutants}:
            raise Error(f"{options.list} has no mutant {min(strangers)}")
        mutants = [mutant for mutant in mutants if mutant.id in wanted]
    project = Project(options.tool, Path(header["root"]), header["arguments"])
    results: list[Json] = []
    with tempfile.TemporaryDirectory() as folder:
        scratch = Scratch(project, Path(folder), options.tool)
        units = sorted({mutant.units[0] for mutant in mutants})
        if len(units) > 1:
            # Precompiles the includes that they share.
            scratch.lint(units)
        for mutant in sorted(mutants, key=lambda mutant: tuple(mutant.units)):
            results.append(asdict(mutant) | judge(scratch, mutant))
            # A long run that is stopped keeps what it has.
            save(options.output, header | {"mutants": results})
    save(options.output, header | {"mutants": results})
    print_summary(results)


def program(name: str) -> str:
    if path := shutil.which(name):
        return os.path.abspath(path)
    raise argparse.ArgumentTypeError(f"{name} was not found")


def natural(text: str) -> int:
    if not text.isdigit():
        raise argparse.ArgumentTypeError(f"{text} is not a count")
    return int(text)


def kinds(text: str) -> list[str]:
    names = text.split(",")
    if strangers := set(names) - KINDS.keys():
        raise argparse.ArgumentTypeError(f"{min(strangers)} is not one of {', '.join(KINDS)}")
    return names


def parse_options() -> argparse.Namespace:
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument("--tool", type=program, default="cuda-launch-tidy", help="the linter")
    common.add_argument("-o", "--output", type=Path, required=True, help="the JSON file to write")
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="{choose,run}")

    chooser = commands.add_parser("choose", parents=[common], help="list mutants")
    chooser.set_defaults(action=choose)
    chooser.add_argument("--seed", type=int, default=0)
    chooser.add_argument("--count", type=natural, help="how many mutants (default: all)")
    chooser.add_argument("--files", type=natural, help="draw them from this many random files")
    chooser.add_argument(
        "--kinds", type=kinds, default=list(KINDS), help="with commas between (default: all)"
    )
    chooser.add_argument("root", type=Path, help="the folder that holds all of the sources")
    chooser.add_argument(
        "arguments",
        nargs=argparse.REMAINDER,
        help="[PATH...] [-p BUILD] [-- FLAGS], as cuda-launch-tidy takes them in the root",
    )

    runner = commands.add_parser("run", parents=[common], help="lint each mutant of a list")
    runner.set_defaults(action=run)
    runner.add_argument("--only", type=Path, help="a file with the ids to run, one to a line")
    runner.add_argument("list", type=Path)
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    try:
        options.action(options)
    except (Error, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
