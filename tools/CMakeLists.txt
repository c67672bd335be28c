add_subdirectory(cuda-launch-clang-tidy)
add_subdirectory(cuda-launch-clangd)
add_subdirectory(cuda-launch-tidy)
add_subdirectory(module)
