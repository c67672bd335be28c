add_subdirectory(Arch)
add_subdirectory(Checks)
add_subdirectory(Compilation)
add_subdirectory(Driver)
