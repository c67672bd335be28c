# Finds LLVM, Clang and Z3, and wraps them in interface targets.

set(LLVM_VERSION "" CACHE STRING "Major version of LLVM to build against (the newest)")
set(supported_llvm 22 19)

function(reject_llvm reason)
  list(JOIN supported_llvm " or " versions)
  message(FATAL_ERROR "${reason}. cuda-launch-tidy needs LLVM and Clang ${versions} with "
    "clang-tidy's headers and libraries: on Debian, the packages llvm-N-dev, libclang-N-dev "
    "and libclang-cppN-dev. Choose one with -DLLVM_VERSION=N or -DLLVM_DIR=<lib/cmake/llvm>.")
endfunction()

# LLVM's own configuration overwrites LLVM_VERSION.
set(wanted_llvm $CACHE{LLVM_VERSION})
if(NOT wanted_llvm)
  set(wanted_llvm ${supported_llvm})
elseif(NOT wanted_llvm IN_LIST supported_llvm)
  reject_llvm("LLVM ${wanted_llvm} is not supported")
endif()
list(TRANSFORM wanted_llvm PREPEND /usr/lib/llvm- OUTPUT_VARIABLE llvm_hints)
find_package(LLVM QUIET CONFIG HINTS ${llvm_hints})
if(NOT LLVM_FOUND)
  reject_llvm("LLVM was not found")
elseif(NOT LLVM_VERSION_MAJOR IN_LIST wanted_llvm)
  set(found "Found LLVM ${LLVM_PACKAGE_VERSION} in ${LLVM_DIR}")
  # The next run must look again.
  unset(LLVM_DIR CACHE)
  reject_llvm("${found}")
endif()
find_library(CLANG_CPP_LIBRARY clang-cpp PATHS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH)
find_path(CLANG_TIDY_INCLUDE_DIR clang-tidy/ClangTidyCheck.h
  PATHS ${LLVM_INCLUDE_DIRS} NO_DEFAULT_PATH)
if(NOT CLANG_CPP_LIBRARY OR NOT CLANG_TIDY_INCLUDE_DIR)
  reject_llvm("The LLVM in ${LLVM_INSTALL_PREFIX} lacks libclang-cpp or clang-tidy's headers")
endif()
find_path(Z3_INCLUDE_DIR z3.h REQUIRED)
find_library(Z3_LIBRARY z3 REQUIRED)
find_package(Threads REQUIRED)

set(llvm_library LLVM)
set(clang_library ${CLANG_CPP_LIBRARY})
if(CUDA_LAUNCH_BUNDLE)
  # The module takes LLVM from the clang-tidy that loads it.
  set(llvm_library
    $<$<NOT:$<STREQUAL:$<TARGET_PROPERTY:TYPE>,MODULE_LIBRARY>>:cuda-launch-llvm>)
  set(clang_library "")
endif()

add_library(deps::llvm INTERFACE IMPORTED)
target_include_directories(deps::llvm INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(deps::llvm INTERFACE ${llvm_library})
if(NOT LLVM_ENABLE_RTTI)
  target_compile_options(deps::llvm INTERFACE -fno-rtti)
endif()

add_library(deps::clang INTERFACE IMPORTED)
target_link_libraries(deps::clang INTERFACE ${clang_library} deps::llvm)

add_library(deps::z3 INTERFACE IMPORTED)
target_include_directories(deps::z3 INTERFACE ${Z3_INCLUDE_DIR})
target_link_libraries(deps::z3 INTERFACE ${Z3_LIBRARY})

# Sets <variable> to the static libraries of LLVM whose names match the patterns.
function(find_llvm_archives variable)
  list(TRANSFORM ARGN REPLACE ".+" "${LLVM_LIBRARY_DIR}/lib\\0.a")
  file(GLOB archives ${ARGN})
  set(${variable} ${archives} PARENT_SCOPE)
endfunction()

# clang-tidy with all its checks, but without an entry point.
find_llvm_archives(CLANG_TIDY_ARCHIVES clangTidy* clangIncludeCleaner clangQuery)
list(FILTER CLANG_TIDY_ARCHIVES EXCLUDE REGEX "libclangTidy(Main|Plugin)")
