#!/usr/bin/env python3
"""Fills in the man page and the completions from `cuda-launch-tidy --help`.

usage: describe_options.py PROGRAM VERSION OUTPUT-FOLDER TEMPLATE...
"""

import re
import subprocess
import sys
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

PATH_VALUES = {"file": "file", "build": "folder", "dir": "folder", "folder": "folder"}


@dataclass
class Option:
    section: str
    name: str
    value: str
    text: str

    @property
    def joiner(self) -> str:
        return "=" if self.name.startswith("--") else " "


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def read_options(program: str) -> list[Option]:
    options = []
    section = ""
    for line in output_of(program, "--help").splitlines():
        if heading := re.fullmatch(r"(?:\d+\. )?(\w[\w ]*):", line):
            section = heading[1]
        elif option := re.fullmatch(r"  (--?[\w-]+)(?:[= ]<(.*?)>)? +- (.*)", line):
            options.append(Option(section, option[1], option[2] or "", option[3]))
    if not options:
        sys.exit(f"{program} --help lists no options")
    return options


def read_choices(program: str, options: list[Option]) -> dict[str, list[str]]:
    """The words that can follow an option, where they are few."""
    formats = next(option.text for option in options if option.name == "--format")
    checks = output_of(program, "--list-checks", "--config={}")
    return {
        "--format": re.split(r", | or ", formats),
        "--explain": re.findall(r"cuda-launch-\S+", checks),
    }


def man_options(options: list[Option]) -> str:
    def escape(text: str) -> str:
        return r"\&" + text.replace("\\", r"\e").replace("-", r"\-")

    lines = []
    for section, members in groupby(options, lambda option: option.section):
        lines.append(f".SS {section}")
        for option in members:
            value = rf"{option.joiner}\fI{option.value}\fR" if option.value else ""
            lines += [".TP", rf"\fB{escape(option.name)}\fR{value}", escape(option.text)]
    return "\n".join(lines)


def bash_cases(options: list[Option], choices: dict[str, list[str]]) -> str:
    lines = []
    for option in options:
        if option.name in choices:
            lines.append(f"  {option.name}) words='{' '.join(choices[option.name])}' ;;")
        elif option.value and option.value not in PATH_VALUES:
            lines.append(f"  {option.name}) compopt +o default 2>/dev/null ;;")
        elif option.value:
            lines.append(f"  {option.name}) ;;")
    return "\n".join(lines)


def zsh_specifications(options: list[Option], choices: dict[str, list[str]]) -> str:
    actions = {"file": "_files", "folder": "_files -/"}
    lines = []
    for option in options:
        text = re.sub(r"([][:\\])", r"\\\1", option.text).replace("'", r"'\''")
        name, value = option.name, ""
        if option.value:
            name += option.joiner.strip()
            action = actions.get(PATH_VALUES.get(option.value, ""), " ")
            if option.name in choices:
                action = f"({' '.join(choices[option.name])})"
            value = f":{option.value}:{action}"
        lines.append(f"  '*{name}[{text}]{value}' \\")
    return "\n".join(lines)


def main(program: str, version: str, folder: str, *templates: str) -> None:
    options = read_options(program)
    choices = read_choices(program, options)
    values = {
        "VERSION": version,
        "MAN_OPTIONS": man_options(options),
        "OPTION_NAMES": " ".join(option.name for option in options),
        "BASH_CASES": bash_cases(options, choices),
        "ZSH_SPECIFICATIONS": zsh_specifications(options, choices),
    }
    for template in map(Path, templates):
        text = re.sub(r"@([A-Z_]+)@", lambda name: values[name[1]], template.read_text())
        Path(folder, template.stem).write_text(text)


if __name__ == "__main__":
    main(*sys.argv[1:])
