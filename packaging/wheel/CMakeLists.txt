# The target `wheel`. Its data folder is the installed tree, so pip lays that out
# in the environment's prefix, and no Python runs when the programs start.

set(wheel_name cuda_launch_tidy-${PROJECT_VERSION})
file(READ ${PROJECT_SOURCE_DIR}/README.md readme)
configure_file(METADATA.in dist-info/METADATA @ONLY)
configure_file(WHEEL.in dist-info/WHEEL @ONLY)

set(data stage/${wheel_name}.data)
add_custom_target(wheel
  COMMAND ${CMAKE_COMMAND} -E rm -rf stage
  COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --prefix ${data}/data --strip
    > install.log
  COMMAND ${CMAKE_COMMAND} -E rename ${data}/data/bin ${data}/scripts
  COMMAND ${CMAKE_COMMAND} -E copy_directory dist-info stage/${wheel_name}.dist-info
  COMMAND Python3::Interpreter -m wheel pack stage --dest-dir ${PROJECT_BINARY_DIR}
  COMMAND ${CMAKE_COMMAND} -E rm -rf stage
  COMMENT "Making the wheel" VERBATIM)
add_dependencies(wheel product)
