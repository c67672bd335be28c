# shellcheck shell=bash
# Installs what is missing, and says so first. Sourced from the project's root.

deps_dir=$PWD/.deps
conda_platform=linux-64
[ "$(uname -m)" != aarch64 ] || conda_platform=linux-aarch64

fail() {
  echo "error: $*" >&2
  exit 2
}

as_root() {
  if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

# missing_debian PACKAGE... lists those that are not installed.
missing_debian() {
  local package
  for package in "$@"; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || echo "$package"
  done
}

# apt_serves PACKAGE... says whether apt is the way to get them: they are there, or
# it can install them without a password, or there is no conda to try in its place.
apt_serves() {
  command -v dpkg-query >/dev/null || return 1
  [ -n "$(missing_debian "$@")" ] && conda_program >/dev/null || return 0
  [ "$(id -u)" -eq 0 ] || sudo -n true 2>/dev/null || return 1
  as_root apt-get update -qq >&2 && apt-get install --simulate "$@" >/dev/null 2>&1
}

# need_debian PACKAGE...
need_debian() {
  command -v dpkg-query >/dev/null || fail "Debian's apt is needed to install: $*"
  local missing
  mapfile -t missing < <(missing_debian "$@")
  [ ${#missing[@]} -gt 0 ] || return 0
  echo "Installing with apt: ${missing[*]}" >&2
  {
    as_root apt-get update -qq && as_root env DEBIAN_FRONTEND=noninteractive \
      apt-get install -qq -y --no-install-recommends "${missing[@]}"
  } >&2 || fail "apt could not install them; with micromamba, mamba or conda on PATH, it is not needed"
}

conda_program() {
  # In a shell that is set up for them they may be only functions, which set these.
  local program
  for program in micromamba "${MAMBA_EXE:-}" mamba conda "${CONDA_EXE:-}"; do
    ! type -P "$program" || return 0
  done
  return 1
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
  need_conda "cuda-headers-$1" "cuda-version=$1" cuda-{cudart-dev,nvcc-dev,cccl}_"$conda_platform"
  # shellcheck disable=SC2034 # For the scripts that source this one.
  headers=$deps_dir/cuda-headers-$1
}

need_pytorch_headers() {
  need_conda pytorch-headers --no-deps 'libtorch=2.8.0=cpu_mkl*' pybind11-global python=3.12
}
