"""Makes wheels with the names and the layout of NVIDIA's, from a toolkit's headers.

usage: mock_nvidia_wheels.py INCLUDE-FOLDER OUTPUT-FOLDER
"""

import sys
import zipfile
from pathlib import Path

PACKAGES = {"cudart": "nvidia_cuda_runtime", "crt": "nvidia_cuda_crt", "cccl": "nvidia_cuda_cccl"}
include, output = map(Path, sys.argv[1:])


def write_wheel(name, metadata="", headers=()):
    info = f"{name}-13.2.dist-info"
    with zipfile.ZipFile(output / f"{name}-13.2-py3-none-any.whl", "w") as wheel:
        for header in headers:
            wheel.write(header, f"nvidia/cu13/include/{header.relative_to(include)}")
        heading = f"Metadata-Version: 2.1\nName: {name}\nVersion: 13.2\n"
        wheel.writestr(f"{info}/METADATA", heading + metadata)
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr(f"{info}/RECORD", "")


def extra_of(header):
    top = header.relative_to(include).parts[0]
    return {"crt": "crt", "cccl": "cccl", "nv": "cccl"}.get(top, "cudart")


output.mkdir()
headers = [path for path in include.rglob("*") if path.is_file()]
for extra, package in PACKAGES.items():
    write_wheel(package, headers=[header for header in headers if extra_of(header) == extra])
write_wheel(
    "cuda_toolkit",
    "".join(
        f'Provides-Extra: {extra}\nRequires-Dist: {package}; extra == "{extra}"\n'
        for extra, package in PACKAGES.items()
    ),
)
