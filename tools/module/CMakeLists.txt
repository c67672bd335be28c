# The clang-tidy that loads the module supplies clang-tidy's own symbols.
add_library(CudaLaunchTidy MODULE Module.cpp)
target_link_libraries(CudaLaunchTidy PRIVATE CudaLaunchChecks CudaLaunchDialect)
# In a clang-tidy of another version, it fails to load and not in mid-run.
target_link_options(CudaLaunchTidy PRIVATE LINKER:-z,now)
