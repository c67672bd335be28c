cuda_launch_library(LINK deps::llvm)
