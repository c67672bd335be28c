cuda_launch_library(
  SOURCES
    ContainerModels.cpp
    DeviceQueryModels.cpp
    FeatureModels.cpp
    GroupModels.cpp
    IntrinsicModels.cpp
    KernelAttributes.cpp
    LaunchModels.cpp
    MathModels.cpp
    MemoryModels.cpp
    ModelRegistry.cpp
    OptionalModels.cpp
    RuntimeCalls.cpp
    RuntimeModels.cpp
    SmartPointerModels.cpp
    StandardModels.cpp
    ThreadModels.cpp
    VectorModels.cpp
  USES Arch Assumptions CudaApi Source Support Trace
  PRECOMPILED_BY Source)
