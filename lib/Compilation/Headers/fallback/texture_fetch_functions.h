// Older preludes of Clang include this header, which CUDA 13 removed.
