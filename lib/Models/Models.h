//===- Models.h - The families of models ----------------------------------===//

#ifndef CUDA_LAUNCH_MODELS_MODELS_H
#define CUDA_LAUNCH_MODELS_MODELS_H

#include "Models/ModelRegistry.h"

namespace clang::cuda_launch {

// Each is defined in the file of its name, where it lists that file's models.
void addLaunchModels(ModelRegistry &Models);
void addMemoryModels(ModelRegistry &Models);
void addDeviceQueryModels(ModelRegistry &Models);
void addRuntimeModels(ModelRegistry &Models);
void addFeatureModels(ModelRegistry &Models);
void addGroupModels(ModelRegistry &Models);
void addIntrinsicModels(ModelRegistry &Models);
void addVectorModels(ModelRegistry &Models);
void addSmartPointerModels(ModelRegistry &Models);
void addOptionalModels(ModelRegistry &Models);
void addContainerModels(ModelRegistry &Models);
void addThreadModels(ModelRegistry &Models);
void addMathModels(ModelRegistry &Models);
void addStandardModels(ModelRegistry &Models);

inline ModelRegistry allModels() {
  ModelRegistry Models;
  addLaunchModels(Models);
  addMemoryModels(Models);
  addDeviceQueryModels(Models);
  // After the three above, since it answers for any call of the runtime.
  addRuntimeModels(Models);
  // Ahead of those below, which would answer before a need is noted.
  addFeatureModels(Models);
  addGroupModels(Models);
  addIntrinsicModels(Models);
  addVectorModels(Models);
  addSmartPointerModels(Models);
  addOptionalModels(Models);
  addContainerModels(Models);
  addThreadModels(Models);
  addMathModels(Models);
  addStandardModels(Models);
  return Models;
}

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_MODELS_MODELS_H
