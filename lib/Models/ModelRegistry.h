//===- ModelRegistry.h - Finds the models of a function by name -----------===//

#ifndef CUDA_LAUNCH_MODELS_MODELREGISTRY_H
#define CUDA_LAUNCH_MODELS_MODELREGISTRY_H

#include "CudaApi/CudaApi.h"
#include "Models/ModelContext.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/GlobPattern.h"

namespace clang::cuda_launch {

/// Stands in for a function of a library, and gives its result. If it gives
/// nothing, the next model for the call is tried, and in the end the call is
/// treated as code out of sight.
using Model = std::optional<Value> (*)(ModelContext &, const Call &);

/// The models, by the qualified names of the functions that they are for.
class ModelRegistry {
public:
  /// Which calls of a name a model is for.
  enum class Calls {
    Any,
    OnHost,
    OnDevice,
    /// On the device, while a script is written.
    InScript,
    /// Of the runtime's or the driver's own function, and not of a library's
    /// wrapper that has its name and other parameters.
    OfRuntime,
  };

  /// Adds models for one kind of calls.
  class Adder {
  public:
    /// \p Name is "scope::function", "::function" or "class.method", without
    /// template arguments and inline namespaces. Both halves are globs. A
    /// constructor is called "(constructor)", a destructor "(destructor)", and
    /// a conversion "(conversion)". The text is not copied. Calls with fewer
    /// than \p LeastArguments are left alone.
    void operator()(StringRef Name, Model Apply,
                    unsigned LeastArguments = 0) const;
    /// For the functions of that row of the table, in any namespace.
    void operator()(Api Part, Model Apply, unsigned LeastArguments = 0) const;

  private:
    friend ModelRegistry;
    Adder(ModelRegistry &Registry, Calls Where)
        : Registry(Registry), Where(Where) {}

    ModelRegistry &Registry;
    Calls Where;
  };

  Adder adderFor(Calls Where) { return {*this, Where}; }

  /// Tries the models for \p C in the order in which they were added.
  std::optional<Value> apply(ModelContext &Context, const Call &C);

private:
  struct Entry {
    llvm::GlobPattern Scope;
    llvm::GlobPattern Function;
    bool IsMethod;
    Model Apply;
    unsigned LeastArguments;
    Calls Where;
  };

  ArrayRef<unsigned> entriesFor(const Call &C);

  std::vector<Entry> Entries;
  /// The positions in Entries, by the callee and the class of its object.
  llvm::DenseMap<std::pair<const Decl *, const Decl *>,
                 SmallVector<unsigned, 2>>
      Matches;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_MODELS_MODELREGISTRY_H
