set(archive_dir ${LLVM_LIBRARY_DIR})
if(NOT EXISTS ${archive_dir}/libclangdMain.a)
  message(WARNING "Skipping cuda-launch-clangd: ${archive_dir} has no libclangdMain.a")
  return()
endif()

add_executable(cuda-launch-clangd
  CommandArguments.cpp CommandRun.cpp EditorChecks.cpp FindingRecorder.cpp
  HeaderSupport.cpp Hooks.cpp Main.cpp OpenFiles.cpp PreambleTrimmer.cpp RemoteIndex.cpp
  ShowAnswer.cpp Snapshot.cpp Transport.cpp)
# It runs the command that lies beside it.
add_dependencies(cuda-launch-clangd cuda-launch-tidy)

function(wrap_clangd_function macro symbol)
  set_property(SOURCE Hooks.cpp APPEND PROPERTY COMPILE_DEFINITIONS ${macro}="${symbol}")
  target_link_options(cuda-launch-clangd PRIVATE LINKER:--wrap=${symbol})
endfunction()
wrap_clangd_function(COMMAND_MANGLER
  _ZNK5clang6clangd14CommandManglerclERNS_7tooling14CompileCommandEN4llvm9StringRefE)
wrap_clangd_function(IS_FAST_TIDY_CHECK _ZN5clang6clangd15isFastTidyCheckEN4llvm9StringRefE)
wrap_clangd_function(DISABLE_UNUSABLE_CHECKS
  _ZN5clang6clangd21disableUnusableChecksEN4llvm8ArrayRefINSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEEE)
wrap_clangd_function(TRANSFER_COMMAND
  _ZN5clang7tooling22transferCompileCommandENS0_14CompileCommandEN4llvm9StringRefE)
wrap_clangd_function(ADD_DOCUMENT
  _ZN5clang6clangd12ClangdServer11addDocumentEN4llvm9StringRefES3_S3_NS0_15WantDiagnosticsEb)
wrap_clangd_function(REMOVE_DOCUMENT
  _ZN5clang6clangd12ClangdServer14removeDocumentEN4llvm9StringRefE)
wrap_clangd_function(NEW_JSON_TRANSPORT
  _ZN5clang6clangd16newJSONTransportEP8_IO_FILERN4llvm11raw_ostreamEPS4_bNS0_15JSONStreamStyleE)

file(GLOB archives
  ${archive_dir}/libclangdMain.a ${archive_dir}/libclangdSupport.a
  ${archive_dir}/libclangDaemon.a ${archive_dir}/libclangIncludeCleaner.a
  ${archive_dir}/libclangPseudo*.a ${archive_dir}/libclangQuery.a
  ${archive_dir}/libclangTidy*.a)
list(FILTER archives EXCLUDE REGEX "libclangTidy(Main|Plugin)")

find_package(Threads REQUIRED)
target_link_libraries(cuda-launch-clangd PRIVATE
  CudaLaunchChecks CudaLaunchCompilation CudaLaunchDialect CudaLaunchDriverFormats
  # Refactorings register themselves, and nothing refers to them.
  -Wl,--whole-archive ${archive_dir}/libclangDaemonTweaks.a -Wl,--no-whole-archive
  -Wl,--start-group ${archives} -Wl,--end-group
  deps::clang Threads::Threads)
