# shellcheck shell=bash
# Installs what is missing, and says so first. Sourced from the project's root.

LLVM_VERSION=${LLVM_VERSION:-22}
llvm_bin=/usr/lib/llvm-$LLVM_VERSION/bin
deps_dir=$PWD/.deps

fail() {
  echo "error: $*" >&2
  exit 2
}

as_root() {
  if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

# need_debian PACKAGE...
need_debian() {
  command -v dpkg-query >/dev/null ||
    fail "this script needs Debian's apt; elsewhere, install the likes of '$*' and run CMake"
  local package missing=()
  for package in "$@"; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
      missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  echo "Installing with apt: ${missing[*]}" >&2
  as_root apt-get update -qq >&2
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq -y --no-install-recommends "${missing[@]}" >&2
}

conda_program() {
  command -v micromamba || command -v mamba || command -v conda
}

# need_conda NAME PACKAGE... makes the environment .deps/NAME.
need_conda() {
  local prefix=$deps_dir/$1 conda
  shift
  [ "$(cat "$prefix/.packages" 2>/dev/null)" != "$*" ] || return 0
  conda=$(conda_program) || fail "micromamba, mamba or conda is needed to install: $*"
  echo "Installing from conda-forge into $prefix: $*" >&2
  rm -rf "$prefix"
  "$conda" create -q -y -p "$prefix" --override-channels -c conda-forge "$@" >&2
  echo "$*" >"$prefix/.packages"
}

need_build_tools() {
  local v=$LLVM_VERSION
  need_debian cmake ninja-build g++ python3 libz3-dev libgtest-dev \
    "clang-$v" "clang-tidy-$v" "lld-$v" "llvm-$v-dev" "llvm-$v-tools" \
    "libclang-$v-dev" "libclang-cpp$v-dev"
}

# Sets toolkit to the root of a CUDA Toolkit.
need_toolkit() {
  local nvcc
  nvcc=$(command -v nvcc) && nvcc=$(readlink -f "$nvcc")
  for toolkit in "${CUDA_PATH:-}" "${nvcc%/bin/nvcc}" /usr/local/cuda /usr/lib/cuda; do
    [ -z "$toolkit" ] || [ ! -f "$toolkit/include/cuda_runtime.h" ] || return 0
  done
  need_conda cuda cuda-version=13.0 cuda-nvcc cuda-cudart-dev cuda-cccl libcurand-dev
  toolkit=$(echo "$deps_dir"/cuda/targets/*-linux)
}
