# ./dev package conda builds this.
context:
  version: 0.1.0

package:
  name: cuda-launch-tidy
  version: ${{ version }}

source:
  path: ../..

build:
  number: 0
  skip: not linux
  script:
    - cmake -S . -B build -G Ninja ${CMAKE_ARGS} -DCMAKE_INSTALL_PREFIX="$PREFIX"
      -DLLVM_DIR="$PREFIX/lib/cmake/llvm" -DPython3_EXECUTABLE="$BUILD_PREFIX/bin/python"
      -DCUDA_LAUNCH_TESTS=OFF -DCMAKE_UNITY_BUILD=ON
    - cmake --build build --parallel "$CPU_COUNT"
    - cmake --install build --strip

requirements:
  build:
    - ${{ compiler('c') }}
    - ${{ compiler('cxx') }}
    - ${{ stdlib('c') }}
    - cmake
    - ninja
    - python
  host:
    - clangdev 22.*
    - libz3 4.*
  run:
    - ${{ pin_compatible('libclang-cpp22.1', upper_bound='x.x') }}
    - ${{ pin_compatible('libllvm22', upper_bound='x.x') }}
    # The headers of Clang, of C++, of C and of CUDA. None of these puts a gcc or
    # an nvcc on PATH.
    - clang-22
    - libstdcxx-devel_${{ target_platform }}
    - libgcc-devel_${{ target_platform }}
    - sysroot_${{ target_platform }}
    - cuda-version >=12.0,<13.3
    - cuda-cccl_${{ target_platform }}
    - cuda-cudart-dev_${{ target_platform }}
    - cuda-nvcc-dev_${{ target_platform }}

tests:
  - files:
      source: [examples/]
    script:
      - cuda-launch-tidy --version | grep -F ${{ version }}
      - (cuda-launch-tidy examples || true) | grep -F cuda-launch-bounds-guard
      - cuda-launch-clang-tidy -checks='cuda-launch-*' examples/missing-guard.cu |
        grep -F cuda-launch-bounds-guard
      - cuda-launch-clangd --version

about:
  summary: Finds and fixes bad CUDA kernel launches
