cuda_launch_library(
  SOURCES
    BudgetedSolver.cpp
    Budgets.cpp
    DerivedEvents.cpp
    ExpectedInputs.cpp
    FileAnalysis.cpp
    GridExtent.cpp
    IndexShape.cpp
    KernelTraces.cpp
    KernelView.cpp
    LaunchCases.cpp
    LaunchIndex.cpp
    Scenario.cpp
    WarpWidth.cpp
  USES Arch Assumptions Evaluator Models Program Source Symbolic Trace
  PRECOMPILED_BY Source)
