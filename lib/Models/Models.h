//===- Models.h - The families of models ----------------------------------===//

#ifndef CUDA_LAUNCH_MODELS_MODELS_H
#define CUDA_LAUNCH_MODELS_MODELS_H

#include "Models/ModelRegistry.h"

namespace clang::cuda_launch {

// Each is defined in the file of its name, where it lists that file's models.
void addStreamModels(ModelRegistry &Models);
void addLaunchModels(ModelRegistry &Models);
void addMemoryModels(ModelRegistry &Models);
void addDeviceQueryModels(ModelRegistry &Models);
void addRuntimeModels(ModelRegistry &Models);
void addFeatureModels(ModelRegistry &Models);
void addMeetingModels(ModelRegistry &Models);
void addGroupModels(ModelRegistry &Models);
void addIntrinsicModels(ModelRegistry &Models);
void addVectorModels(ModelRegistry &Models);
void addSmartPointerModels(ModelRegistry &Models);
void addOptionalModels(ModelRegistry &Models);
void addContainerModels(ModelRegistry &Models);
void addThreadModels(ModelRegistry &Models);
void addMathModels(ModelRegistry &Models);
void addStandardModels(ModelRegistry &Models);
void addSequenceModels(ModelRegistry &Models);
void addTensorOptionModels(ModelRegistry &Models);
void addTensorModels(ModelRegistry &Models);
void addTensorFactoryModels(ModelRegistry &Models);
void addTensorViewModels(ModelRegistry &Models);
void addAccessorModels(ModelRegistry &Models);
void addTorchModels(ModelRegistry &Models);
void addComputationModels(ModelRegistry &Models);

inline ModelRegistry allModels() {
  ModelRegistry Models;
  // First, since any call may wait for the device.
  addStreamModels(Models);
  addLaunchModels(Models);
  addMemoryModels(Models);
  addDeviceQueryModels(Models);
  // After those above, since it answers for any call of the runtime.
  addRuntimeModels(Models);
  // Ahead of those below, which would answer before a need is noted.
  addFeatureModels(Models);
  addMeetingModels(Models);
  addGroupModels(Models);
  addIntrinsicModels(Models);
  addVectorModels(Models);
  addSmartPointerModels(Models);
  addOptionalModels(Models);
  addContainerModels(Models);
  addThreadModels(Models);
  addSequenceModels(Models);
  addTensorOptionModels(Models);
  addTensorModels(Models);
  addTensorFactoryModels(Models);
  addTensorViewModels(Models);
  addAccessorModels(Models);
  // After those for tensors, since it answers for any call that is given one.
  addTorchModels(Models);
  addMathModels(Models);
  addStandardModels(Models);
  // Last, since it is for what the others leave.
  addComputationModels(Models);
  return Models;
}

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_MODELS_MODELS_H
