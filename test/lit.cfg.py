# ruff: noqa: F821 (lit defines config)
import os
import shlex
import shutil
import sys

import lit.formats

config.name = "cuda-launch-tidy"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".cu", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.build_dir, "test")

path = os.pathsep.join(
    [
        os.path.join(config.build_dir, "bin"),
        config.llvm_bin_dir,
        os.path.join(config.toolkit, "bin"),
        os.environ["PATH"],
    ]
)
config.environment["PATH"] = path
config.environment["CUDA_PATH"] = config.toolkit
if shutil.which("nvcc", path=path):
    config.available_features.add("nvcc")

module = os.path.join(config.build_dir, "lib", "libCudaLaunchTidy.so")
cuda_flags = [
    "-std=c++17",
    f"--cuda-path={config.toolkit}",
    f"-isystem{config.toolkit}/include/cccl",
    "-w",
]
config.substitutions += [
    ("%tidy", shlex.join(["clang-tidy", f"-load={module}"])),
    ("%cuda_flags", shlex.join(cuda_flags)),
    ("%python", shlex.quote(sys.executable)),
    ("%root", shlex.quote(config.source_dir)),
    ("%build", shlex.quote(config.build_dir)),
]
