# The installed tree, which can be moved, and the packages made from it.

set(CMAKE_INSTALL_DOCDIR share/doc/cuda-launch-tidy)
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(programs cuda-launch-tidy)
if(TARGET cuda-launch-clangd)
  list(APPEND programs cuda-launch-clangd)
endif()
set(module_dir lib/cuda-launch-tidy)
set_target_properties(${programs} CudaLaunchTidy PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS ${programs})
install(TARGETS CudaLaunchTidy DESTINATION ${module_dir})
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/cuda-launch-tidy DESTINATION share)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CONTRIBUTING.md
  TYPE DOC OPTIONAL)

# The man page and the completions.
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
set(described cuda-launch-tidy.1 cuda-launch-tidy.bash _cuda-launch-tidy)
list(TRANSFORM described APPEND .in OUTPUT_VARIABLE templates)
add_custom_command(OUTPUT ${described}
  COMMAND Python3::Interpreter describe_options.py $<TARGET_FILE:cuda-launch-tidy>
    ${PROJECT_VERSION} ${CMAKE_CURRENT_BINARY_DIR} ${templates}
  DEPENDS describe_options.py cuda-launch-tidy ${templates}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Writing the man page and the completions" VERBATIM)
add_custom_target(product ALL DEPENDS ${described})
add_dependencies(product ${programs} CudaLaunchTidy)

set(here ${CMAKE_CURRENT_BINARY_DIR})
install(FILES ${here}/cuda-launch-tidy.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${here}/cuda-launch-tidy.bash RENAME cuda-launch-tidy
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
# Below /usr, Debian's zsh reads only the second.
foreach(folder site-functions vendor-completions)
  install(FILES ${here}/_cuda-launch-tidy DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/${folder})
endforeach()

# The CMake package.
set(package_dir lib/cmake/CudaLaunchTidy)
configure_package_config_file(CudaLaunchTidyConfig.cmake.in CudaLaunchTidyConfig.cmake
  INSTALL_DESTINATION ${package_dir} PATH_VARS CMAKE_INSTALL_BINDIR module_dir)
write_basic_package_version_file(CudaLaunchTidyConfigVersion.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES CudaLaunchTidy.cmake ${here}/CudaLaunchTidyConfig.cmake
  ${here}/CudaLaunchTidyConfigVersion.cmake DESTINATION ${package_dir})

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME cuda-launch-tidy)
set(CPACK_PACKAGE_CONTACT "The cuda-launch-tidy developers" CACHE STRING
  "The maintainer of the Debian package")
set(CPACK_PACKAGE_DESCRIPTION
  "A linter for CUDA kernel launches: a command, a clangd and a clang-tidy module.")
set(CPACK_PACKAGE_FILE_NAME
  cuda-launch-tidy-${PROJECT_VERSION}-llvm${LLVM_VERSION_MAJOR}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Beyond the libraries, a parse needs Clang's headers and the C++ library's.
# dpkg-shlibdeps drops libLLVM at random, since the link to it on our run path
# belongs to a -dev package.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "libllvm${LLVM_VERSION_MAJOR}, libclang-common-${LLVM_VERSION_MAJOR}-dev, g++ | libstdc++-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS git)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS clang-tidy-${LLVM_VERSION_MAJOR})
include(CPack)
