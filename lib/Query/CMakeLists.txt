cuda_launch_library(
  SOURCES
    Allocations.cpp
    BudgetedSolver.cpp
    Budgets.cpp
    CertainPart.cpp
    DerivedEvents.cpp
    DevicePasses.cpp
    ExpectedInputs.cpp
    FileAnalysis.cpp
    Footprint.cpp
    GivenValues.cpp
    GraphNodes.cpp
    GridExtent.cpp
    IndexShape.cpp
    KernelTraces.cpp
    KernelView.cpp
    LaunchCases.cpp
    LaunchIndex.cpp
    OptInCalls.cpp
    SampleRuns.cpp
    Scenario.cpp
    StreamOrder.cpp
    Suppliers.cpp
    WarpWidth.cpp
    Widening.cpp
  USES Arch Assumptions Evaluator Index Models Program Replay Source Symbolic Trace
  PRECOMPILED_BY Source)
