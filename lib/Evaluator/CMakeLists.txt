cuda_launch_library(
  SOURCES
    Arithmetic.cpp
    ArrayElements.cpp
    CallEvaluator.cpp
    DisabledAssertions.cpp
    DynamicTypes.cpp
    Evaluate.cpp
    Execution.cpp
    ExprEvaluator.cpp
    Forwarding.cpp
    Globals.cpp
    LaunchBuilder.cpp
    Lifetimes.cpp
    LoopEvaluator.cpp
    LoopScripter.cpp
    Memory.cpp
    ModelHost.cpp
    OperatorEvaluator.cpp
    SizeReads.cpp
    State.cpp
    StaticObjects.cpp
    StmtEvaluator.cpp
    UnseenAccessors.cpp
    UnseenCode.cpp
    Variables.cpp
  USES Assumptions Models Program Source Support Trace
  PRECOMPILED_BY Source)
