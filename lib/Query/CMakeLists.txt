cuda_launch_library(
  SOURCES
    BudgetedSolver.cpp
    Budgets.cpp
    ExpectedInputs.cpp
    FileAnalysis.cpp
    GridExtent.cpp
    IndexShape.cpp
    KernelTraces.cpp
    KernelView.cpp
    LaunchIndex.cpp
    LeastGrid.cpp
    Scenario.cpp
  USES Arch Evaluator Models Source Symbolic Trace
  PRECOMPILED_BY Source)
