# The installed tree, which can be moved, and the packages made from it.

set(CMAKE_INSTALL_DOCDIR share/doc/cuda-launch-tidy)
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

set(programs cuda-launch-tidy cuda-launch-clang-tidy)
if(TARGET cuda-launch-clangd)
  list(APPEND programs cuda-launch-clangd)
endif()
set(library_dir lib/cuda-launch-tidy)
install(TARGETS ${programs})
install(TARGETS CudaLaunchTidy DESTINATION ${library_dir})
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/cuda-launch-tidy DESTINATION share)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CONTRIBUTING.md
  TYPE DOC OPTIONAL)

# The man page and the completions.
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
  INSTALL_DESTINATION ${package_dir} PATH_VARS CMAKE_INSTALL_BINDIR library_dir)
write_basic_package_version_file(CudaLaunchTidyConfigVersion.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES CudaLaunchTidy.cmake ${here}/CudaLaunchTidyConfig.cmake
  ${here}/CudaLaunchTidyConfigVersion.cmake DESTINATION ${package_dir})

set(CPACK_PACKAGE_NAME cuda-launch-tidy)
set(CPACK_STRIP_FILES ON)
if(CUDA_LAUNCH_BUNDLE)
  add_subdirectory(bundle)
  add_dependencies(product bundle)
  add_subdirectory(wheel)
  set_target_properties(${programs} PROPERTIES INSTALL_RPATH $ORIGIN/../${library_dir})
  set_target_properties(CudaLaunchTidy cuda-launch-llvm PROPERTIES INSTALL_RPATH $ORIGIN)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME cuda-launch-tidy-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
else()
  set_target_properties(${programs} CudaLaunchTidy PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  include(Debian.cmake)
endif()
include(CPack)
