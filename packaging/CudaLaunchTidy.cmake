include_guard(GLOBAL)
if(CMAKE_VERSION VERSION_LESS 3.20)
  message(FATAL_ERROR "CudaLaunchTidy needs CMake 3.20 or later")
endif()
cmake_policy(VERSION 3.20)

# cuda_launch_tidy(TARGETS <target>... [NAME <name>] [ALL] [OPTIONS <option>...])
#
# Adds a build target and a test, both called <name> (cuda-launch-tidy by
# default), which lint the CUDA sources of the targets. With ALL, the default
# build lints too.
function(cuda_launch_tidy)
  cmake_parse_arguments(PARSE_ARGV 0 ARG "ALL" "NAME" "TARGETS;OPTIONS")
  if(NOT DEFINED ARG_TARGETS OR DEFINED ARG_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR
      "usage: cuda_launch_tidy(TARGETS <target>... [NAME <name>] [ALL] [OPTIONS <option>...])")
  endif()
  if(NOT CMAKE_GENERATOR MATCHES "Ninja|Makefiles")
    message(FATAL_ERROR
      "cuda_launch_tidy needs a compile database, which '${CMAKE_GENERATOR}' does not write")
  endif()
  if(NOT DEFINED ARG_NAME)
    set(ARG_NAME cuda-launch-tidy)
  endif()
  set(all "")
  if(ARG_ALL)
    set(all ALL)
  endif()

  set(command $<TARGET_FILE:CudaLaunchTidy::cuda-launch-tidy> -p "${CMAKE_BINARY_DIR}"
    ${ARG_OPTIONS} "$<TARGET_PROPERTY:${ARG_NAME},CUDA_LAUNCH_TIDY_SOURCES>")
  add_custom_target(${ARG_NAME} ${all} COMMAND ${command}
    WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}" COMMAND_EXPAND_LISTS USES_TERMINAL VERBATIM)
  add_test(NAME ${ARG_NAME} COMMAND ${command}
    WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}" COMMAND_EXPAND_LISTS)

  # The targets may yet be defined, or be given more sources. A deferred call
  # expands its arguments late, hence the EVAL.
  cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]]
    CALL _cuda_launch_tidy_collect [[${ARG_NAME}]] [[${ARG_TARGETS}]])")
endfunction()

function(_cuda_launch_tidy_collect name targets)
  set(found "")
  foreach(target IN LISTS targets)
    if(NOT TARGET ${target})
      message(FATAL_ERROR "cuda_launch_tidy: '${target}' is not a target")
    endif()
    get_target_property(aliased ${target} ALIASED_TARGET)
    if(aliased)
      set(target ${aliased})
    endif()
    set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS ON)
    get_target_property(folder ${target} SOURCE_DIR)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
      if(source MATCHES "\\$<|>$")
        if(source MATCHES "\\.cu>*$")
          message(WARNING "cuda_launch_tidy: skipping '${source}', a generator expression")
        endif()
        continue()
      endif()
      cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${folder}")
      if(NOT EXISTS "${source}")
        continue() # The build generates it.
      endif()
      get_source_file_property(language "${source}" TARGET_DIRECTORY ${target} LANGUAGE)
      if(language STREQUAL "CUDA")
        list(APPEND found "${source}")
      endif()
    endforeach()
  endforeach()
  if(found STREQUAL "")
    message(FATAL_ERROR "cuda_launch_tidy: '${targets}' has no CUDA sources")
  endif()
  set_property(TARGET ${name} PROPERTY CUDA_LAUNCH_TIDY_SOURCES ${found})
endfunction()
