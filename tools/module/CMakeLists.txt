# The clang-tidy that loads the module supplies clang-tidy's own symbols.
add_library(CudaLaunchTidy MODULE Module.cpp)
target_link_libraries(CudaLaunchTidy PRIVATE CudaLaunchChecks CudaLaunchDialect)
