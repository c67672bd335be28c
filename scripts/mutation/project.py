"""A project as cuda-launch-tidy sees it, and a copy of it that may be edited."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

Json = dict[str, Any]
LARGEST_SOURCE = 8 << 20


class Error(Exception):
    """A failure to explain to the user."""


class Project:
    def __init__(self, tool: str, root: Path, arguments: Sequence[str]) -> None:
        """Takes the files and flags that the tool finds for these arguments, given in the root."""
        self.root = root.resolve()
        with tempfile.TemporaryDirectory() as folder:
            command = [tool, "--export-compile-commands", folder, *arguments]
            done = subprocess.run(command, cwd=root, capture_output=True, text=True)
            if done.returncode != 0:
                raise Error(f"{tool} gave no compile commands:\n{done.stderr.strip()}")
            entries = json.loads(Path(folder, "compile_commands.json").read_bytes())
        self.commands: dict[str, Json] = {}
        for entry in entries:
            file = Path(entry["directory"], entry["file"]).resolve()
            if file.is_relative_to(self.root):
                self.commands.setdefault(str(file.relative_to(self.root)), entry)
        if not self.commands:
            raise Error(f"none of the project's CUDA files is in {self.root}")

    def include_folders(self, unit: str) -> tuple[Path, ...]:
        entry = self.commands[unit]
        flags = "\0".join(entry["arguments"])
        folders = re.findall(r"\0-(?:I|iquote|idirafter)\0?([^\0]+)", flags)
        return tuple(Path(entry["directory"], folder) for folder in folders)


def not_sources(folder: str, entries: list[str]) -> list[str]:
    def is_source(path: Path) -> bool:
        return path.is_dir() or (path.is_file() and path.stat().st_size <= LARGEST_SOURCE)

    return [name for name in entries if name == ".git" or not is_source(Path(folder, name))]


class Scratch:
    """A copy of the project, with a database and a cache of its own."""

    def __init__(self, project: Project, folder: Path, tool: str) -> None:
        self.folder, self.tool = folder.resolve(), tool
        if self.folder.is_relative_to(project.root):
            raise Error(f"the temporary folder {folder} is inside the project; set TMPDIR")
        self.root = self.folder / "project"
        self.originals: dict[str, Json] = {}
        shutil.copytree(project.root, self.root, symlinks=True, ignore=not_sources)
        original = re.compile(re.escape(str(project.root)) + r"(?=/|$)")

        def move(text: str) -> str:
            return original.sub(lambda _: str(self.root), text)

        entries = [
            {
                "directory": move(entry["directory"]),
                "file": move(entry["file"]),
                "arguments": [move(argument) for argument in entry["arguments"]],
            }
            for entry in project.commands.values()
        ]
        (self.folder / "compile_commands.json").write_text(json.dumps(entries))

    def original_report(self, unit: str) -> Json:
        """Call it while the copy is unedited."""
        if unit not in self.originals:
            self.originals[unit] = self.lint([unit])
        return self.originals[unit]

    def lint(self, units: Sequence[str]) -> Json:
        command = [self.tool, "-j1", "--quiet", "--format=json", "--list-launches"]
        command += ["--cache-dir", str(self.folder / "cache"), "-p", str(self.folder)]
        command += [os.path.join(os.curdir, unit) for unit in units]
        done = subprocess.run(command, cwd=self.root, capture_output=True)
        try:
            report: Json = json.loads(done.stdout)
        except ValueError:
            cause = done.stderr.decode(errors="replace").strip()
            raise Error(f"{self.tool} gave no report:\n{cause}") from None
        return report
