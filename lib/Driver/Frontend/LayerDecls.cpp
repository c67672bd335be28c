//===- LayerDecls.cpp - The project's declarations in precompiled headers -===//

#include "Driver/Frontend/LayerDecls.h"
#include "Driver/Frontend/RunClang.h"
#include "clang/Serialization/ASTReader.h"

namespace clang::cuda_launch {

std::vector<Decl *> precompiledProjectDecls(ArrayRef<PchLayer> Layers,
                                            ASTReader *Reader) {
  std::vector<Decl *> Decls;
  for (const PchLayer &Below : Layers) {
    serialization::ModuleFile &Module =
        *Reader->getModuleManager().lookupByFileName(
            layerPath(Below.Name, ".pch"));
    for (uint64_t Id : PchPayload::read(Below.Compiled.payload()).ProjectDecls)
      Decls.push_back(
          Reader->GetLocalDecl(Module, LocalDeclID::get(*Reader, Module, Id)));
  }
  return Decls;
}

} // namespace clang::cuda_launch
