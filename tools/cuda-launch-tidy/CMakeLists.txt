add_executable(cuda-launch-tidy Main.cpp)
target_link_libraries(cuda-launch-tidy PRIVATE CudaLaunchChecks CudaLaunchDialect CudaLaunchDriver)
