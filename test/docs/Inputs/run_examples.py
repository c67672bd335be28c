"""Runs the examples of Markdown pages, each page in a fresh copy of a project.

usage: run_examples.py PROJECT SCRATCH-FOLDER PAGE...

  sh      is run, less synopses and lines that install software or build this repository
  cmake   is appended to the project's CMakeLists.txt
  json    is parsed, and toml too
  yaml    is parsed; a .clang-tidy, a workflow or a GitLab job is also tried

A block that follows the comment <!-- not run: REASON --> is skipped.
"""

import json
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import yaml

ROOT = Path(__file__).resolve().parents[3]
BLOCK = re.compile(r"^(<!-- not run.*\n)?```(\w*)\n((?s:.*?))^```$", re.M)
NOT_RUN = re.compile(
    r"(\w+=\S+ )*(\./dev|\.ci/|scripts/|benchmarks/|sudo|conda|pip|git clone|cd cuda-)"
)
SYNOPSIS = re.compile(r"\[[A-Z]+\.\.\.\]")
# Exit status 1 means findings, which an example may well have.
PRELUDE = 'cuda-launch-tidy() { command cuda-launch-tidy "$@" || [ $? -eq 1 ]; }\n'
PRELUDE += 'command() { [ "$1" != -v ] || { type -P "$2"; return; }; builtin command "$@"; }\n'


def run(script, folder):
    subprocess.run(["bash", "-euxo", "pipefail", "-c", PRELUDE + script], cwd=folder, check=True)


def run_shell(text, folder):
    # In LLVM's own folders, which are on PATH, the names have no version.
    text = re.sub(r"(clang-tidy(?:-diff)?)-22", r"\1", text)
    lines = text.replace("\\\n", "").splitlines()
    run(
        "\n".join(line for line in lines if not NOT_RUN.match(line) and not SYNOPSIS.search(line)),
        folder,
    )


def try_yaml(text, folder):
    parsed = yaml.safe_load(text)
    if text.startswith("# .github/workflows/"):
        shutil.copy(ROOT / "action.yml", folder)
        workflow = folder / text.split()[1]
        workflow.parent.mkdir(parents=True)
        workflow.write_text(text.replace("OWNER/cuda-launch-tidy@REVISION", "./"))
        run("actionlint", folder)
    elif text.startswith("# .gitlab-ci.yml"):
        for job in parsed.values():
            run("\n".join(job["script"]), folder)
            json.loads((folder / job["artifacts"]["reports"]["codequality"]).read_text())
    elif text.startswith("# .pre-commit-config.yaml"):
        hooks = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
        for hook in parsed["repos"][0]["hooks"]:
            assert hook["id"] in [known["id"] for known in hooks]
    elif "Checks" in parsed or "CheckOptions" in parsed:
        (folder / "example.yaml").write_text(text)
        run("cuda-launch-tidy --config-file=example.yaml --list-checks", folder)


def append_cmake(text, folder):
    with (folder / "CMakeLists.txt").open("a") as lists:
        lists.write(text)


ACTIONS = {
    "sh": run_shell,
    "cmake": append_cmake,
    "yaml": try_yaml,
    "json": lambda text, _: json.loads(text),
    "toml": lambda text, _: tomllib.loads(text),
}


def run_page(page, project, folder):
    blocks = BLOCK.findall(page.read_text())
    examples = [(kind, text) for skip, kind, text in blocks if kind in ACTIONS and not skip]
    if examples:
        shutil.copytree(project, folder)
    for kind, text in examples:
        print(f"{page}: {kind}", flush=True)
        ACTIONS[kind](text, folder)


if __name__ == "__main__":
    project, scratch, *pages = map(Path, sys.argv[1:])
    for number, page in enumerate(pages):
        run_page(page, project, scratch / str(number))
