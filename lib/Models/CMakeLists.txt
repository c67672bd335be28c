cuda_launch_library(
  SOURCES
    ContainerModels.cpp
    DeviceQueryModels.cpp
    FeatureModels.cpp
    GroupModels.cpp
    IntrinsicModels.cpp
    KernelAttributes.cpp
    LaunchModels.cpp
    MemoryModels.cpp
    ModelRegistry.cpp
    RuntimeCalls.cpp
    RuntimeModels.cpp
    StandardModels.cpp
  USES Arch Assumptions CudaApi Source Support Trace
  PRECOMPILED_BY Source)
