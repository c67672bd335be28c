# shellcheck shell=bash
# Installs what is missing, and says so first. Sourced from the project's root.

LLVM_VERSION=${LLVM_VERSION:-22}
# shellcheck disable=SC2034 # For the scripts that source this one.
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
    apt-get install -qq -y --no-install-recommends "${missing[@]}" >&2 ||
    fail "apt could not install them; if it lacks LLVM $LLVM_VERSION, try LLVM_VERSION=19"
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
  [[ $v =~ ^(19|22)$ ]] || fail "LLVM $v is not supported; set LLVM_VERSION to 22 or 19"
  need_debian cmake ninja-build make git g++ python3 libz3-dev libgtest-dev \
    "clang-$v" "clang-tidy-$v" "lld-$v" "llvm-$v-dev" "llvm-$v-tools" \
    "libclang-$v-dev" "libclang-cpp$v-dev"
}

# toolkit_in ROOT sets toolkit if ROOT holds one, in NVIDIA's or conda's layout.
toolkit_in() {
  [ -n "$1" ] || return 1
  for toolkit in "$1" "$1"/targets/*; do
    [ ! -f "$toolkit/include/cuda_runtime.h" ] || return 0
  done
  return 1
}

# Sets toolkit to the root of an installed CUDA Toolkit, or fails.
find_toolkit() {
  local nvcc root
  nvcc=$(command -v nvcc) && nvcc=$(readlink -f "$nvcc")
  for root in "${CUDA_PATH:-}" "${nvcc%/bin/nvcc}" "${CONDA_PREFIX:-}" /usr/local/cuda; do
    ! toolkit_in "$root" || return 0
  done
  toolkit=
  return 1
}

# The same, installing one if there is none. CONDA_CUDA=12.9 asks for that
# version from conda-forge, whatever else is installed.
need_toolkit() {
  local version=${CONDA_CUDA:-13.0}
  [ -n "${CONDA_CUDA:-}" ] || ! find_toolkit || return 0
  need_conda "cuda-$version" "cuda-version=$version" cuda-nvcc cuda-cudart-dev cuda-cccl libcurand-dev
  toolkit_in "$deps_dir/cuda-$version" || fail "conda installed no CUDA headers in $deps_dir"
}

# need_cuda_headers VERSION sets headers to a toolkit that has no programs.
need_cuda_headers() {
  local platform=linux-64
  [ "$(uname -m)" != aarch64 ] || platform=linux-aarch64
  need_conda "cuda-headers-$1" "cuda-version=$1" cuda-{cudart-dev,nvcc-dev,cccl}_"$platform"
  # shellcheck disable=SC2034 # For the scripts that source this one.
  headers=$deps_dir/cuda-headers-$1
}

# The programs that the tests try the product with.
need_test_tools() {
  need_debian dpkg-dev file groff-base neovim pre-commit python3-yaml zsh
  need_conda actionlint actionlint
}
