cuda_launch_library(
  SOURCES
    ContainerModels.cpp
    DeviceModels.cpp
    KernelAttributes.cpp
    RuntimeModels.cpp
    StandardModels.cpp
  USES Arch Source Symbolic Trace
  PRECOMPILED_BY Source)
