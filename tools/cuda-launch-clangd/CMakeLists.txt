set(archive_dir ${LLVM_LIBRARY_DIR})
if(NOT EXISTS ${archive_dir}/libclangdMain.a)
  message(WARNING "Skipping cuda-launch-clangd: ${archive_dir} has no libclangdMain.a")
  return()
endif()

add_executable(cuda-launch-clangd
  HeaderSupport.cpp Hooks.cpp Main.cpp PreambleTrimmer.cpp RemoteIndex.cpp)

function(wrap_clangd_function macro symbol)
  set_property(SOURCE Hooks.cpp APPEND PROPERTY COMPILE_DEFINITIONS ${macro}="${symbol}")
  target_link_options(cuda-launch-clangd PRIVATE LINKER:--wrap=${symbol})
endfunction()
wrap_clangd_function(COMMAND_MANGLER
  _ZNK5clang6clangd14CommandManglerclERNS_7tooling14CompileCommandEN4llvm9StringRefE)
wrap_clangd_function(IS_FAST_TIDY_CHECK _ZN5clang6clangd15isFastTidyCheckEN4llvm9StringRefE)
wrap_clangd_function(DISABLE_UNUSABLE_CHECKS
  _ZN5clang6clangd21disableUnusableChecksEN4llvm8ArrayRefINSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEEE)

file(GLOB archives
  ${archive_dir}/libclangdMain.a ${archive_dir}/libclangdSupport.a
  ${archive_dir}/libclangDaemon.a ${archive_dir}/libclangIncludeCleaner.a
  ${archive_dir}/libclangPseudo*.a ${archive_dir}/libclangQuery.a
  ${archive_dir}/libclangTidy*.a)
list(FILTER archives EXCLUDE REGEX "libclangTidy(Main|Plugin)")

find_package(Threads REQUIRED)
target_link_libraries(cuda-launch-clangd PRIVATE
  CudaLaunchChecks CudaLaunchCompilation
  # Refactorings register themselves, and nothing refers to them.
  -Wl,--whole-archive ${archive_dir}/libclangDaemonTweaks.a -Wl,--no-whole-archive
  -Wl,--start-group ${archives} -Wl,--end-group
  deps::clang Threads::Threads)
