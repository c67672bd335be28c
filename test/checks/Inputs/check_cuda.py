"""Lints one .cu file in the host and the device pass, and tests what its comments expect.

    // RUN: %check_cuda %s %t [OPTION...] [-- COMPILER FLAG...]

    // WARN: text          the next line of code draws this warning, from the check that the
                           folder is named for unless the text ends in [another-check]
    // NOTE: text          that warning has this note
    // FIXED: text         its fix adds or changes a line, which then holds this text
    // FIXED-NEXT: text    and this is the line after it

Texts are FileCheck patterns. WARN(tag) and the like count only with --tag=tag, or in the pass of
that name. Any other warning fails. The fixed file must compile, and must draw just the warnings
that have no FIXED. With --fix-notes, a fix that is on a note needs a NOTE with what it assumes.

All checks are on, so that each file also tests that the others stay silent. The exception is
unchecked-error, which would need a line after every launch.
"""

import argparse
import difflib
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

DIRECTIVE = re.compile(r"\s*// (WARN|NOTE|FIXED|FIXED-NEXT)(?:\((\w+)\))?: (.+)")
DIAGNOSTIC = re.compile(r"(?:.*?:(\d+):\d+: )?((?:warning|note|error): .*)")
ANY = "{{.*}}"


@dataclass
class Expected:
    line: int
    text: str
    check: str
    notes: list[str] = field(default_factory=list)
    fixed: list[str] = field(default_factory=list)

    def patterns(self, place):
        yield f"CHECK: {place}: warning: {ANY}{self.text}{ANY} [cuda-launch-{self.check}]"
        yield from (f"CHECK: note: {ANY}{note}" for note in self.notes)


def read_expectations(lines, tags, own_check):
    expected = []
    is_active = False
    for number, line in enumerate(lines, 1):
        if not (directive := DIRECTIVE.match(line)):
            continue
        kind, tag, text = directive.groups()
        applies = tag is None or tag in tags
        if kind == "WARN":
            is_active = applies
        if not (is_active and applies):
            continue
        if kind == "WARN":
            while lines[number - 1].lstrip().startswith("//"):
                number += 1
            text, check = re.fullmatch(r"(.*?)(?: \[([a-z]+-[a-z]+)\])?", text).groups()
            expected.append(Expected(number, text, check or own_check))
        elif kind == "NOTE":
            expected[-1].notes.append(text)
        elif kind == "FIXED":
            expected[-1].fixed.append("CHECK: {{^\\+.*}}" + text)
        else:
            expected[-1].fixed.append(f"CHECK-NEXT: {text}")
    return expected


def run(command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    if result.returncode != 0:
        sys.exit(f"failed: {shlex.join(map(str, command))}\n{result.stdout}{result.stderr}")
    return result.stdout


def file_check(patterns, text, path, *forbidden):
    """Matches text, in which every warning must be expected. The patterns are kept in path."""
    path.write_text("\n".join([*patterns, "CHECK: {{^}}end{{$}}", ""]))
    options = [f"--implicit-check-not={word}" for word in (": warning:", *forbidden)]
    run(["FileCheck", path, *options], input=f"{text}\nend\n")


def lint(args, path, side, *options):
    """Returns the diagnostics, each as 'LINE: warning: text'."""
    quiet = "" if args.source.parent.name == "unchecked-error" else ",-cuda-launch-unchecked-error"
    settings = ", ".join("{}: '{}'".format(*option.split("=", 1)) for option in args.option)
    output = run(
        [
            *shlex.split(args.tidy),
            f"-config={{Checks: '-*,cuda-launch-*{quiet}', CheckOptions: {{{settings}}}}}",
            f"-checks={args.checks}",
            *options,
            path,
            "--",
            *compiler_flags(args),
            f"--cuda-{side}-only",
        ]
    )
    found = filter(None, map(DIAGNOSTIC.fullmatch, output.splitlines()))
    return "\n".join(f"{match[1] or 0}: {match[2]}" for match in found)


def compiler_flags(args):
    return [*shlex.split(args.cuda_flags), f"-I{args.source.parent / 'Inputs'}", *args.flags]


def compile_file(args, path):
    if not shutil.which("nvcc"):
        run(["clang++", "-fsyntax-only", "--cuda-host-only", *compiler_flags(args), path])
        return
    flags = [flag for flag in compiler_flags(args) if flag.startswith(("-D", "-I", "-std"))]
    flags += ["-arch=sm_90", "-rdc=true", "--extended-lambda", "--expt-relaxed-constexpr"]
    run(["nvcc", *flags, "-c", path, "-o", path.with_suffix(".o")])


def changes(before, after):
    """The new lines, marked with +, between their neighbours."""
    old, new = ([line for line in text.splitlines() if line != "//"] for text in (before, after))
    diff = difflib.unified_diff(old, new, n=1, lineterm="")
    return "\n".join(line for line in diff if not line.startswith(("-", "+++")))


def parse_arguments():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--tidy", required=True, help="clang-tidy, with the module loaded")
    parser.add_argument("--cuda-flags", required=True, help="flags that find the toolkit")
    parser.add_argument("--checks", default="", help="globs that turn checks on or off")
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--tag", action="append", default=[])
    parser.add_argument("--fix-notes", action="store_true", help="also apply fixes on notes")
    parser.add_argument("source", type=Path)
    parser.add_argument("scratch", type=Path)
    words = sys.argv[1:]
    end = words.index("--") if "--" in words else len(words)
    return parser.parse_args(words[:end], argparse.Namespace(flags=words[end + 1 :]))


def main():
    args = parse_arguments()
    lines = args.source.read_text().splitlines()
    code = "".join("//\n" if DIRECTIVE.match(line) else f"{line}\n" for line in lines)
    args.scratch.mkdir(parents=True, exist_ok=True)
    copy = args.scratch / args.source.name
    copy.write_text(code)

    fix = ["-fix-notes" if args.fix_notes else "-fix", "-format-style=none"]
    for side, options in [("device", []), ("host", fix)]:
        expected = read_expectations(lines, [side, *args.tag], args.source.parent.name)
        patterns = [p for e in expected for p in e.patterns("{{^}}" + str(e.line))]
        found = lint(args, copy, side, *options)
        file_check(patterns, found, args.scratch / f"{side}.txt", *["assuming"] * args.fix_notes)

    patterns = [pattern for e in expected for pattern in e.fixed]
    changed = changes(code, copy.read_text())
    if not patterns:
        sys.exit(f"no fix was expected:\n{changed}" if changed else 0)
    file_check(patterns, changed, args.scratch / "fixed.txt")
    compile_file(args, copy)
    patterns = [p for e in expected if not e.fixed for p in e.patterns("{{^[0-9]+}}")]
    file_check(patterns, lint(args, copy, "host"), args.scratch / "second-run.txt")


if __name__ == "__main__":
    main()
