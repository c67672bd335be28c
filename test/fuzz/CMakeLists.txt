# cuda_launch_fuzzer(<name> SOURCES ... LINK ...) builds bin/fuzz-<name>, which
# `./dev fuzz` runs from the seeds in Inputs/<name>.
add_custom_target(fuzzers)
function(cuda_launch_fuzzer name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LINK" ${ARGN})
  add_executable(fuzz-${name} ${ARG_SOURCES})
  target_link_libraries(fuzz-${name} PRIVATE ${ARG_LINK})
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer -static-libsan)
  add_dependencies(fuzzers fuzz-${name})
endfunction()

cuda_launch_fuzzer(command SOURCES CommandFuzzer.cpp LINK CudaLaunchCompilation)
cuda_launch_fuzzer(target-list SOURCES TargetListFuzzer.cpp LINK CudaLaunchArch)
cuda_launch_fuzzer(baseline SOURCES BaselineFuzzer.cpp LINK CudaLaunchDriverReport)
