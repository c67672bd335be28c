NVCC ?= nvcc

libfill.a: fill.o
	$(NVCC) -lib fill.o -o $@

fill.o: src/fill.cu
	$(NVCC) -arch=sm_80 -c src/fill.cu -o $@
