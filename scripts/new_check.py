#!/usr/bin/env python3
"""Starts a check: its finder, source, page and test, with a small rule to replace."""

import argparse
import re
from pathlib import Path
from string import Template

SCRIPTS = Path(__file__).resolve().parent
COLUMNS = 80


def insert_sorted(path: Path, line: str, pattern: str) -> None:
    """Adds `line` in order among the lines of `path` that match `pattern`."""
    lines = path.read_text().splitlines()
    peers = [number for number, each in enumerate(lines) if re.fullmatch(pattern, each)]
    lines.insert(next((number for number in peers if lines[number] > line), peers[-1] + 1), line)
    path.write_text("\n".join(lines) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev new-check", description=__doc__)
    parser.add_argument("name", help="names the fault, such as partial-warp")
    name = parser.parse_args().name.removeprefix("cuda-launch-")
    if not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", name):
        parser.error(f"'{name}' is not lower-case words with dashes between them")

    class_name = name.title().replace("-", "")
    source = f"{class_name}Check.cpp"
    checks = Path("lib/Checks")
    faults = Path("lib/Faults")
    outputs = {
        "Fault.h.in": faults / f"{class_name}.h",
        "Fault.cpp.in": faults / f"{class_name}.cpp",
        "Check.cpp.in": checks / source,
        "page.md.in": Path("docs/checks", f"{name}.md"),
        "test.cu.in": Path("test/checks", name, "basic.cu"),
    }
    for path in outputs.values():
        if path.exists():
            parser.error(f"{path} exists already")

    guard = f"CUDA_LAUNCH_FAULTS_{class_name.upper()}_H"
    for template, path in outputs.items():
        banner = f"//===- {path.name} - A block with idle lanes ".ljust(COLUMNS - 5, "-") + "===//"
        text = Template((SCRIPTS / "new-check" / template).read_text())
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text.substitute(name=name, Class=class_name, banner=banner, guard=guard))
        print(f"wrote {path}")
    insert_sorted(checks / "Checks.def", f'CHECK({class_name}, "{name}")', r"CHECK\(.*")
    insert_sorted(checks / "CMakeLists.txt", f"    {source}", r"    \w+\.cpp")
    insert_sorted(faults / "CMakeLists.txt", f"    {class_name}.cpp", r"    \w+\.cpp")
    print(f"Try it with: ./dev test --filter={name}")


if __name__ == "__main__":
    main()
