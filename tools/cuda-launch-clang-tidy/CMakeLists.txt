add_executable(cuda-launch-clang-tidy CudaCommands.cpp Hooks.cpp Main.cpp)
# Other modules can be loaded, as into the stock program.
set_target_properties(cuda-launch-clang-tidy PROPERTIES ENABLE_EXPORTS ON)

cuda_launch_wrap(cuda-launch-clang-tidy PARSE_OPTIONS
  _ZN5clang7tooling19CommonOptionsParser6createERiPPKcRN4llvm2cl14OptionCategoryENS7_18NumOccurrencesFlagES4_)

target_link_libraries(cuda-launch-clang-tidy PRIVATE
  CudaLaunchChecks CudaLaunchCompilation CudaLaunchDialect
  -Wl,--start-group ${LLVM_LIBRARY_DIR}/libclangTidyMain.a ${CLANG_TIDY_ARCHIVES} -Wl,--end-group
  deps::clang Threads::Threads)
