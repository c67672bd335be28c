// A build of PyTorch for the CPU has c10's headers for CUDA, except this one.
