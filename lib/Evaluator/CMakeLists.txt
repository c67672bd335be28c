cuda_launch_library(
  SOURCES
    Arithmetic.cpp
    CallEvaluator.cpp
    DisabledAssertions.cpp
    Evaluate.cpp
    Execution.cpp
    ExprEvaluator.cpp
    Globals.cpp
    LaunchBuilder.cpp
    LoopEvaluator.cpp
    Memory.cpp
    ModelHost.cpp
    OperatorEvaluator.cpp
    State.cpp
    StmtEvaluator.cpp
    UnseenAccessors.cpp
    UnseenCode.cpp
    Variables.cpp
  USES Assumptions Models Program Source Support Trace
  PRECOMPILED_BY Source)
