cuda_launch_library(
  SOURCES
    Elimination.cpp
    Least.cpp
    Linear.cpp
    Network.cpp
    Polynomial.cpp
    Print.cpp
    Question.cpp
    Range.cpp
    Search.cpp
    Shape.cpp
    Simplify.cpp
    Solver.cpp
    Term.cpp
    Z3Solver.cpp
  LINK deps::llvm deps::z3)
