# shellcheck shell=bash
# Chooses and installs the compiler, LLVM and the other tools of a build.
# Sourced from the project's root.

# shellcheck source=scripts/dependencies.sh
source scripts/dependencies.sh

LLVM_VERSION=${LLVM_VERSION:-22}
[[ $LLVM_VERSION =~ ^(19|22)$ ]] ||
  fail "LLVM $LLVM_VERSION is not supported; set LLVM_VERSION to 22 or 19"

debian_toolchain=(cmake ninja-build make git g++ python3 libz3-dev libgtest-dev
  {clang,clang-tidy,lld}-"$LLVM_VERSION" llvm-"$LLVM_VERSION"-{dev,tools}
  libclang{-,-cpp}"$LLVM_VERSION"-dev)
# The sysroot sets the oldest glibc that a build runs on.
conda_toolchain=(cmake ninja make gxx=14 "sysroot_$conda_platform=2.28" python wheel libz3=4
  gtest zlib zstd-static {clangdev,lld}"=$LLVM_VERSION")

# Sets TOOLCHAIN to apt or conda, and with it llvm_bin and build_dir.
choose_toolchain() {
  if [ -z "${TOOLCHAIN:-}" ]; then
    if apt_serves "${debian_toolchain[@]}"; then TOOLCHAIN=apt; else TOOLCHAIN=conda; fi
  fi
  # Each kind of build has a folder of its own.
  local kind=${SANITIZE:+-sanitize}
  [ "$LLVM_VERSION" = 22 ] || kind+=-llvm$LLVM_VERSION
  build_dir=${BUILD_DIR:-$PWD/build$kind}
  case $TOOLCHAIN in
  apt) llvm_bin=/usr/lib/llvm-$LLVM_VERSION/bin ;;
  conda)
    llvm_bin=$deps_dir/llvm-$LLVM_VERSION/bin
    build_dir+=-conda
    ;;
  *) fail "TOOLCHAIN must be apt or conda" ;;
  esac
}

# Also sets cmake, python and toolchain_options, which are CMake's.
# shellcheck disable=SC2034 # For the scripts that source this one.
need_toolchain() {
  choose_toolchain
  toolchain_options=(-DCMAKE_C_COMPILER="$llvm_bin/clang" -DCMAKE_CXX_COMPILER="$llvm_bin/clang++"
    -DLLVM_VERSION="$LLVM_VERSION")
  if [ "$TOOLCHAIN" = apt ]; then
    need_debian "${debian_toolchain[@]}"
    [ -z "${SANITIZE:-}" ] || need_debian "libclang-rt-$LLVM_VERSION-dev"
    cmake=cmake python=python3
    return
  fi
  need_conda "llvm-$LLVM_VERSION" "${conda_toolchain[@]}"
  cmake=$llvm_bin/cmake python=$llvm_bin/python
  # Last, so that the user's own compiler and Python are those that are linted with.
  PATH+=:$llvm_bin
  # conda's settings for Clang would leave this folder in the programs' run path.
  local prefix=${llvm_bin%/bin} flags
  flags="--no-default-config --sysroot='$prefix/$(uname -m)-conda-linux-gnu/sysroot'"
  toolchain_options+=(-DCMAKE_{C,CXX}_FLAGS="$flags" -DCMAKE_PREFIX_PATH="$prefix"
    -DCMAKE_MAKE_PROGRAM="$llvm_bin/ninja" -DPython3_EXECUTABLE="$python" -DCUDA_LAUNCH_BUNDLE=ON)
}

# The programs that the tests try the product with.
need_test_tools() {
  choose_toolchain
  local debian=(dpkg-dev file groff-base neovim pre-commit python3-yaml zsh)
  if [ "$TOOLCHAIN" = apt ] && apt_serves "${debian[@]}"; then
    need_debian "${debian[@]}"
    need_conda actionlint actionlint
    test_tools=$deps_dir/actionlint/bin
  else
    need_conda test-tools actionlint git groff lit nvim pre-commit pyyaml zsh
    test_tools=$deps_dir/test-tools/bin
  fi
  PATH+=:$test_tools
}
