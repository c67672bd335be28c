add_subdirectory(Arch)
add_subdirectory(Checks)
