cuda_launch_library(
  SOURCES
    AccessorClass.cpp
    ArchDependence.cpp
    ArchTests.cpp
    Barriers.cpp
    Classes.cpp
    CompiledTargets.cpp
    DeclaredSharedMemory.cpp
    FunctionIndex.cpp
    HeldBackKernels.cpp
    LibraryCalls.cpp
    Loop.cpp
    LostCode.cpp
    NameUses.cpp
    Overloads.cpp
    Syntax.cpp
  USES Arch Assumptions CudaApi Support Symbolic
  LINK deps::clang
  PRECOMPILE <clang/AST/ASTContext.h> <clang/AST/Attr.h> <clang/AST/ExprCXX.h>
    <clang/AST/StmtCXX.h> <clang/Lex/Lexer.h>)
