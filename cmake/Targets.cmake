# What all of the project's targets have in common.

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# A unity build makes one batch of each target. With smaller ones, a new file
# would move their bounds, and make names clash in files that it never touched.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

add_compile_options(-Wall -Wextra -fno-exceptions)
if(CUDA_LAUNCH_WERROR)
  add_compile_options(-Werror)
endif()

if(CUDA_LAUNCH_BUNDLE)
  set(CMAKE_BUILD_RPATH ${LLVM_LIBRARY_DIR})
  # The older kind of run path wins over LD_LIBRARY_PATH, where a cluster's
  # modules may have put an old libstdc++.
  add_link_options(LINKER:--disable-new-dtags)
endif()

if(CUDA_LAUNCH_SANITIZE)
  # The runtime is shared so that the tests can preload it into clang-tidy.
  execute_process(COMMAND_ERROR_IS_FATAL ANY OUTPUT_STRIP_TRAILING_WHITESPACE
    COMMAND ${CMAKE_CXX_COMPILER}
      -print-file-name=libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so
    OUTPUT_VARIABLE CUDA_LAUNCH_SANITIZER_RUNTIME)
  cmake_path(GET CUDA_LAUNCH_SANITIZER_RUNTIME PARENT_PATH runtime_dir)
  set(sanitizers -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize=vptr)
  add_compile_options(${sanitizers} -fno-sanitize-recover=all -gline-tables-only)
  add_link_options(${sanitizers} -shared-libsan LINKER:-rpath,${runtime_dir})
  set(CMAKE_CXX_FLAGS_RELEASE -O1)
endif()

# Sets <variable> to the targets of some folders of lib/: Driver/Run is built as
# CudaLaunchDriverRun.
function(cuda_launch_targets_of variable)
  list(TRANSFORM ARGN REPLACE "/" "" OUTPUT_VARIABLE targets)
  list(TRANSFORM targets PREPEND CudaLaunch)
  set(${variable} ${targets} PARENT_SCOPE)
endfunction()

# cuda_launch_library([SOURCES <file>...] [USES <folder>...] [LINK <library>...]
#                     [PRECOMPILE <header>... | PRECOMPILED_BY <folder>])
#
# Builds the current folder of lib/. It may include headers only from the folders
# under USES, which test/dev/layers.test enforces.
function(cuda_launch_library)
  cmake_parse_arguments(ARG "" "PRECOMPILED_BY" "SOURCES;USES;LINK;PRECOMPILE" ${ARGN})
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR}/lib ${CMAKE_CURRENT_SOURCE_DIR})
  cuda_launch_targets_of(name ${folder})
  cuda_launch_targets_of(used ${ARG_USES})
  if(ARG_SOURCES)
    add_library(${name} STATIC ${ARG_SOURCES})
    set(scope PUBLIC)
  else()
    add_library(${name} INTERFACE)
    set(scope INTERFACE)
  endif()
  target_include_directories(${name} ${scope} ${PROJECT_SOURCE_DIR}/lib)
  target_link_libraries(${name} ${scope} ${used} ${ARG_LINK})
  if(ARG_PRECOMPILE)
    target_precompile_headers(${name} PRIVATE ${ARG_PRECOMPILE})
  elseif(ARG_PRECOMPILED_BY)
    cuda_launch_targets_of(owner ${ARG_PRECOMPILED_BY})
    target_precompile_headers(${name} REUSE_FROM ${owner})
  endif()
endfunction()

# Sends the calls of the mangled <symbol> in the static libraries of <target> to
# its Hooks.cpp, which knows the symbol as <macro>. See Support/Wrap.h.
function(cuda_launch_wrap target macro symbol)
  set_property(SOURCE Hooks.cpp APPEND PROPERTY COMPILE_DEFINITIONS ${macro}="${symbol}")
  target_link_options(${target} PRIVATE LINKER:--wrap=${symbol})
endfunction()
