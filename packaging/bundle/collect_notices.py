"""Copies the licence texts of the conda packages that some files come from."""

import argparse
import json
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

# GCC's packages hold their exception to the GPL, but not the GPL itself.
GPL_TEXT = "COPYING3"


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    build: str
    licence: str
    files: frozenset[str]
    # In conda's cache. Its info folder is not installed with the rest.
    unpacked: Path

    def notices(self) -> list[Path]:
        installed = [self.unpacked / file for file in self.files if "LICENSE" in file.upper()]
        listed = (self.unpacked / "info" / "licenses").rglob("*")
        return sorted(path for path in [*installed, *listed] if path.is_file())

    def home(self) -> str:
        return str(json.loads((self.unpacked / "info" / "about.json").read_bytes())["home"])


def read_package(record: Path) -> Package:
    fields = json.loads(record.read_bytes())
    return Package(
        fields["name"],
        fields["version"],
        fields["build"],
        fields.get("license", ""),
        frozenset(fields["files"]),
        Path(fields["extracted_package_dir"]),
    )


def owner_of(file: str, packages: list[Package]) -> Package:
    for package in packages:
        if file in package.files:
            return package
    sys.exit(f"error: {file} belongs to no conda package")


def copy_notices(package: Package, packages: list[Package], folder: Path) -> None:
    notices = package.notices()
    if not notices:
        sys.exit(f"error: {package.unpacked} has no licence; make the environment again")
    for notice in notices:
        target = folder / notice.relative_to(package.unpacked)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(notice, target)
    if package.licence.startswith("GPL-3.0"):
        texts = [path for other in packages for path in other.notices() if path.name == GPL_TEXT]
        if not texts:
            sys.exit(f"error: no package has the text of the GPL, which {package.name} needs")
        shutil.copyfile(texts[0], folder / GPL_TEXT)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("environment", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("files", type=Path, nargs="+")
    arguments = parser.parse_args()

    environment = arguments.environment.resolve()
    packages = [read_package(record) for record in sorted(environment.glob("conda-meta/*.json"))]
    owners = {
        owner_of(str(file.resolve().relative_to(environment)), packages) for file in arguments.files
    }
    index = [
        "# Bundled software\n",
        "cuda-launch-tidy holds code from these packages of conda-forge. The folder of",
        "each has its licence and notices.\n",
        "| Package | Version | Build | Licence | Source |",
        "|---|---|---|---|---|",
    ]
    for package in sorted(owners, key=lambda owner: owner.name):
        copy_notices(package, packages, arguments.output / package.name)
        row = [package.name, package.version, package.build, package.licence, package.home()]
        index.append(f"| {' | '.join(row)} |")
    (arguments.output / "README.md").write_text("\n".join(index) + "\n")


if __name__ == "__main__":
    main()
