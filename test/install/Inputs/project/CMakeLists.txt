cmake_minimum_required(VERSION 3.20)
set(CMAKE_CUDA_ARCHITECTURES 80-real)
project(Fill LANGUAGES CUDA)

add_library(kernels src/fill.cu)
