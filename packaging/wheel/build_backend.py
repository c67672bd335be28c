"""The hooks of PEP 517, which leave the work to `./dev package wheel`."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Optional


class UnsupportedOperation(Exception):
    """Tells a front end to do without an sdist."""


# Optional, since this runs in the user's Python, which may be 3.9.
Settings = Optional[Mapping[str, object]]  # noqa: UP045


def build_wheel(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: object = None
) -> str:
    # pip's PYTHONPATH is meant for this Python, and the build has its own.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    with tempfile.TemporaryDirectory() as folder:
        environment.update(PACKAGE_DIR=folder, UNITY="1")
        if subprocess.call(["./dev", "package", "wheel"], env=environment) != 0:
            sys.exit("error: './dev package wheel' failed")
        (wheel,) = Path(folder).iterdir()
        shutil.copy(wheel, wheel_directory)
    return wheel.name


def build_sdist(sdist_directory: str, config_settings: Settings = None) -> str:
    raise UnsupportedOperation("there is no sdist; build the wheel from a checkout")
