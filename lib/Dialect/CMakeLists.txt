# Makes Clang read a file as nvcc does.
cuda_launch_library(
  SOURCES
    Chevrons.cpp
    DeclarationHook.cpp
    Dialect.cpp
    ExecutionSpaces.cpp
    MacroShield.cpp
    SharedVariables.cpp
    ToleratedErrors.cpp
  USES Source Support
  LINK deps::clang
  PRECOMPILE <clang/Lex/Preprocessor.h> <clang/Sema/Sema.h>)
