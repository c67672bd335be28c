# Finds LLVM, Clang and Z3, and wraps them in interface targets.

set(LLVM_VERSION 22 CACHE STRING "Major version of LLVM to build against")

find_package(LLVM REQUIRED CONFIG HINTS /usr/lib/llvm-${LLVM_VERSION})
find_library(CLANG_CPP_LIBRARY clang-cpp REQUIRED
  PATHS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH)
find_path(Z3_INCLUDE_DIR z3.h REQUIRED)
find_library(Z3_LIBRARY z3 REQUIRED)

add_library(deps::llvm INTERFACE IMPORTED)
target_include_directories(deps::llvm INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(deps::llvm INTERFACE LLVM)
if(NOT LLVM_ENABLE_RTTI)
  target_compile_options(deps::llvm INTERFACE -fno-rtti)
endif()

add_library(deps::clang INTERFACE IMPORTED)
target_link_libraries(deps::clang INTERFACE ${CLANG_CPP_LIBRARY} deps::llvm)

add_library(deps::z3 INTERFACE IMPORTED)
target_include_directories(deps::z3 INTERFACE ${Z3_INCLUDE_DIR})
target_link_libraries(deps::z3 INTERFACE ${Z3_LIBRARY})
