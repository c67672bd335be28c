cuda_launch_library(
  SOURCES
    Allocations.cpp
    BudgetedSolver.cpp
    Budgets.cpp
    DerivedEvents.cpp
    DevicePasses.cpp
    ExpectedInputs.cpp
    FileAnalysis.cpp
    Footprint.cpp
    GivenValues.cpp
    GridExtent.cpp
    IndexShape.cpp
    KernelTraces.cpp
    KernelView.cpp
    LaunchCases.cpp
    LaunchIndex.cpp
    Scenario.cpp
    Suppliers.cpp
    WarpWidth.cpp
    Widening.cpp
  USES Arch Assumptions Evaluator Models Program Source Symbolic Trace
  PRECOMPILED_BY Source)
