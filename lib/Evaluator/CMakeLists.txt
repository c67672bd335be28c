cuda_launch_library(
  SOURCES
    Evaluate.cpp
    EvaluateAssertion.cpp
    EvaluateCall.cpp
    EvaluateExpr.cpp
    EvaluateLoop.cpp
    EvaluateMemory.cpp
    EvaluateOperator.cpp
    EvaluateStmt.cpp
    EvaluateUnseen.cpp
    Evaluator.cpp
    Memory.cpp
    Merge.cpp
  USES Arch Models Source Support Symbolic Trace
  PRECOMPILED_BY Source)
