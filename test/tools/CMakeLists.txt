add_executable(print-traces PrintTraces.cpp)
target_link_libraries(print-traces PRIVATE CudaLaunchQuery)
