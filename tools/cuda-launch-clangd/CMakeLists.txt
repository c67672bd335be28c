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

cuda_launch_wrap(cuda-launch-clangd COMMAND_MANGLER
  _ZNK5clang6clangd14CommandManglerclERNS_7tooling14CompileCommandEN4llvm9StringRefE)
cuda_launch_wrap(cuda-launch-clangd IS_FAST_TIDY_CHECK
  _ZN5clang6clangd15isFastTidyCheckEN4llvm9StringRefE)
cuda_launch_wrap(cuda-launch-clangd DISABLE_UNUSABLE_CHECKS
  _ZN5clang6clangd21disableUnusableChecksEN4llvm8ArrayRefINSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEEE)
cuda_launch_wrap(cuda-launch-clangd TRANSFER_COMMAND
  _ZN5clang7tooling22transferCompileCommandENS0_14CompileCommandEN4llvm9StringRefE)
cuda_launch_wrap(cuda-launch-clangd ADD_DOCUMENT
  _ZN5clang6clangd12ClangdServer11addDocumentEN4llvm9StringRefES3_S3_NS0_15WantDiagnosticsEb)
cuda_launch_wrap(cuda-launch-clangd REMOVE_DOCUMENT
  _ZN5clang6clangd12ClangdServer14removeDocumentEN4llvm9StringRefE)
cuda_launch_wrap(cuda-launch-clangd NEW_JSON_TRANSPORT
  _ZN5clang6clangd16newJSONTransportEP8_IO_FILERN4llvm11raw_ostreamEPS4_bNS0_15JSONStreamStyleE)

find_llvm_archives(archives clangdMain clangdSupport clangDaemon clangPseudo*)
target_link_libraries(cuda-launch-clangd PRIVATE
  CudaLaunchChecks CudaLaunchCompilation CudaLaunchDialect CudaLaunchDriverFormats
  # Refactorings register themselves, and nothing refers to them.
  -Wl,--whole-archive ${archive_dir}/libclangDaemonTweaks.a -Wl,--no-whole-archive
  -Wl,--start-group ${archives} ${CLANG_TIDY_ARCHIVES} -Wl,--end-group
  deps::clang Threads::Threads)
