# Puts what the programs need of LLVM, Z3 and GCC's runtime into the installed
# tree, which then needs only glibc. The toolchain must be conda-forge's.

# One library stands in for libclang-cpp and libLLVM, at half their size: nothing
# here generates code. The programs call into these archives.
find_llvm_archives(exported_archives
  clangAST clangASTMatchers clangAnalysis* clangBasic clangDependencyScanning clangDriver
  clangDynamicASTMatchers clangEdit clangFormat clangFrontend clangIndex clangLex
  clangOptions clangParse clangRewrite clangSema clangSerialization clangStaticAnalyzer*
  clangTooling* clangTransformer
  LLVMFrontendOpenMP LLVMOption LLVMSupport LLVMTargetParser)
# Of these, the linker takes what the others use. Only LLVM 19 uses clangCodeGen.
find_llvm_archives(other_archives
  clangAPINotes clangCodeGen clangCrossTU clangSupport LLVM* z zstd)

# clang-tidy and clangd register every target, for the sake of inline assembly.
set(target_entries "")
foreach(target IN LISTS LLVM_TARGETS_TO_BUILD)
  foreach(part TargetInfo TargetMC AsmParser)
    list(APPEND target_entries LINKER:--undefined=LLVMInitialize${target}${part})
  endforeach()
endforeach()

file(CONFIGURE OUTPUT Empty.cpp CONTENT "")
add_library(cuda-launch-llvm SHARED ${CMAKE_CURRENT_BINARY_DIR}/Empty.cpp)
target_link_libraries(cuda-launch-llvm PRIVATE
  -Wl,--whole-archive ${exported_archives} -Wl,--no-whole-archive
  -Wl,--start-group ${other_archives} -Wl,--end-group
  Threads::Threads ${CMAKE_DL_LIBS} rt)
target_link_options(cuda-launch-llvm PRIVATE ${target_entries}
  LINKER:--no-undefined,--gc-sections,-Bsymbolic-functions)
install(TARGETS cuda-launch-llvm DESTINATION ${library_dir})

# conda-forge has Z3 only as a shared library, and it needs the other two. Each
# is installed under the name that the loader seeks, since a wheel has no links.
file(GLOB z3_library LIST_DIRECTORIES false ${Z3_LIBRARY}.*)
list(GET z3_library 0 z3_library)
set(shared_libraries
  ${z3_library} ${LLVM_LIBRARY_DIR}/libstdc++.so.6 ${LLVM_LIBRARY_DIR}/libgcc_s.so.1)
set(bundled_files "")
foreach(library IN LISTS shared_libraries)
  cmake_path(GET library FILENAME name)
  list(APPEND bundled_files ${CMAKE_CURRENT_BINARY_DIR}/bundled/${name})
  add_custom_command(OUTPUT bundled/${name}
    COMMAND ${CMAKE_STRIP} -o bundled/${name} ${library} DEPENDS ${library} VERBATIM)
endforeach()
install(FILES ${bundled_files} DESTINATION ${library_dir})

set(clang_headers clang/${LLVM_VERSION_MAJOR}/include)
install(DIRECTORY ${LLVM_LIBRARY_DIR}/${clang_headers}/
  DESTINATION ${library_dir}/${clang_headers})

set(collect_notices ${CMAKE_CURRENT_SOURCE_DIR}/collect_notices.py)
add_custom_command(OUTPUT notices/README.md
  COMMAND Python3::Interpreter ${collect_notices} ${LLVM_INSTALL_PREFIX} notices
    ${exported_archives} ${other_archives} ${shared_libraries}
    ${LLVM_LIBRARY_DIR}/${clang_headers}/stddef.h
  DEPENDS ${collect_notices} ${shared_libraries}
  COMMENT "Collecting the notices of the bundled libraries" VERBATIM)
install(DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/notices TYPE DOC)

add_custom_target(bundle DEPENDS ${bundled_files} notices/README.md)
