# ruff: noqa: F821 (lit defines config and lit_config)
import os
import shlex
import shutil
import sys

import lit.formats

config.name = "cuda-launch-tidy"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".cu", ".test"]
config.excludes = ["Inputs"]
# Those need packages, which `./dev try-packages` names.
if "packages" not in lit_config.params:
    config.excludes.append("packages")
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.build_dir, "test")
config.toolkit = lit_config.params.get("toolkit", config.toolkit)

path = os.pathsep.join(
    [
        os.path.join(config.build_dir, "bin"),
        config.llvm_bin_dir,
        # Where conda keeps FileCheck and its kin.
        os.path.join(config.llvm_bin_dir, os.pardir, "libexec", "llvm"),
        # conda's nvcc does not work through the link in its toolkit.
        os.path.dirname(os.path.realpath(os.path.join(config.toolkit, "bin", "nvcc"))),
        os.environ["PATH"],
    ]
)
config.environment["PATH"] = path
config.environment["CUDA_PATH"] = config.toolkit
config.environment["XDG_CACHE_HOME"] = os.path.join(config.test_exec_root, "cache")
for program in ["actionlint", "dpkg-shlibdeps", "groff", "nvcc", "nvim", "pre-commit", "zsh"]:
    if shutil.which(program, path=path):
        config.available_features.add(program)
# Older versions parse neither device-side launches nor __cluster_dims__.
if config.llvm_version >= 22:
    config.available_features.add("llvm-22")
if config.is_bundled:
    config.available_features.add("bundle")

module = os.path.join(config.build_dir, "lib", "libCudaLaunchTidy.so")
tidy = ["clang-tidy", f"-load={module}"]
if config.sanitizer_runtime:
    config.available_features.add("sanitizers")
    # LLVM is not instrumented, so it never undoes what its inline allocators
    # poison; and Clang's programs leave their memory to the system.
    config.environment["ASAN_OPTIONS"] = "allow_user_poisoning=0:detect_leaks=0"
    tidy = ["env", f"LD_PRELOAD={config.sanitizer_runtime}", *tidy]
compat_dir = os.path.join(config.build_dir, "share", "cuda-launch-tidy", "include")
compat_header = os.path.join(compat_dir, "cuda_launch_compat.h")
cuda_flags = [
    "-std=c++17",
    f"--cuda-path={config.toolkit}",
    f"-isystem{config.toolkit}/include/cccl",
    f"-idirafter{compat_dir}/fallback",
    "-w",
]
if config.is_bundled:
    # The system may have no C++ library.
    cuda_flags.append(f"--gcc-toolchain={os.path.dirname(config.llvm_bin_dir)}")
pytorch = os.path.join(config.test_source_root, "Inputs", "pytorch")
check_cuda = [
    sys.executable,
    os.path.join(config.test_source_root, "checks", "Inputs", "check_cuda.py"),
    f"--tidy={shlex.join(tidy)}",
    f"--cuda-flags={shlex.join(cuda_flags)}",
]
# Every line that print-traces prints for the test's own source must be expected.
check_traces = (
    f"print-traces %s -- {shlex.join(cuda_flags)} --cuda-host-only"
    f" -isystem{shlex.quote(pytorch)} -resource-dir $(clang -print-resource-dir)"
    " | FileCheck %s --match-full-lines --implicit-check-not='{{[^[:space:]]}}'"
)
config.substitutions += [
    ("%check_traces", check_traces),
    ("%check_cuda", shlex.join(check_cuda)),
    ("%tidy", shlex.join(tidy)),
    ("%compat_header", shlex.quote(compat_header)),
    ("%cuda_flags", shlex.join(cuda_flags)),
    ("%python", shlex.quote(sys.executable)),
    ("%pytorch", shlex.quote(pytorch)),
    ("%root", shlex.quote(config.source_dir)),
    ("%build", shlex.quote(config.build_dir)),
]
