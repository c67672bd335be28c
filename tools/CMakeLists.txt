add_subdirectory(module)
