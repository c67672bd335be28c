add_subdirectory(cuda-launch-tidy)
add_subdirectory(module)
