// Arguments whose copy frees the original's device memory.
// RUN: %check_cuda %s %t --option=CudaArch=sm_61,sm_80

namespace owner_by_value {
struct Buffer {
  float *data;
  ~Buffer() { cudaFree(data); }
};
__global__ void clear(Buffer b) { b.data[threadIdx.x] = 0; }
void run(Buffer &buffer) {
  // WARN: 'buffer' is copied
  clear<<<1, 32>>>(buffer);
}
} // namespace owner_by_value

namespace owner_frees_in_a_helper_if_not_null {
template <class T> class Array {
  void release() {
    if (data) cudaFree(data);
    data = nullptr;
  }

public:
  T *data = nullptr;
  ~Array() { release(); }
};
__global__ void clear(Array<int> a) { a.data[threadIdx.x] = 0; }
void run(Array<int> &array) {
  // WARN: 'array' is copied
  clear<<<1, 32>>>(array);
}
} // namespace owner_frees_in_a_helper_if_not_null

namespace owner_as_a_member {
struct Buffer {
  float *data;
  ~Buffer() { cudaFreeAsync(data, 0); }
};
struct Particles {
  Buffer x, y;
};
__global__ void clear(Particles p) { p.x.data[threadIdx.x] = 0; }
void run(Particles &all) {
  // WARN: 'all' is copied
  clear<<<1, 32>>>(all);
}
} // namespace owner_as_a_member

namespace copies_do_not_own {
struct Buffer {
  float *data;
  bool owns = true;
  Buffer(const Buffer &other) : data(other.data), owns(false) {}
  ~Buffer() {
    if (owns) cudaFree(data);
  }
};
__global__ void clear(Buffer b) { b.data[threadIdx.x] = 0; }
void run(Buffer &buffer) { clear<<<1, 32>>>(buffer); }
} // namespace copies_do_not_own

namespace sliced_to_a_view {
struct View {
  float *data;
};
struct Buffer : View {
  ~Buffer() { cudaFree(data); }
};
__global__ void clear(View v) { v.data[threadIdx.x] = 0; }
void run(Buffer &buffer) { clear<<<1, 32>>>(buffer); }
} // namespace sliced_to_a_view

namespace flag_that_is_copied_too {
struct Buffer {
  float *data;
  bool owns = true;
  Buffer() { cudaMalloc(&data, 128); }
  ~Buffer() {
    if (owns) cudaFree(data);
  }
};
__global__ void clear(Buffer b) { b.data[threadIdx.x] = 0; }
void handedIn(Buffer &buffer) { clear<<<1, 32>>>(buffer); }
void madeHere() {
  Buffer buffer;
  // WARN: 'buffer' is copied
  clear<<<1, 32>>>(buffer);
}
} // namespace flag_that_is_copied_too

namespace copies_of_their_own_making {
struct Deep {
  float *data;
  Deep(const Deep &) { cudaMalloc(&data, 128); }
  ~Deep() { cudaFree(data); }
};
struct Shallow {
  float *data;
  Shallow(const Shallow &other) : data(other.data) {}
  ~Shallow() { cudaFree(data); }
};
struct Counted {
  float *data;
  int *owners;
  Counted(const Counted &other) : data(other.data), owners(other.owners) { ++*owners; }
  ~Counted() {
    if (--*owners == 0) cudaFree(data);
  }
};
struct OutOfSight {
  float *data;
  OutOfSight(const OutOfSight &);
  ~OutOfSight() { cudaFree(data); }
};
template <class Buffer> __global__ void clear(Buffer b) { b.data[threadIdx.x] = 0; }
void run(Deep &deep, Counted &counted, OutOfSight &unseen) {
  clear<<<1, 32>>>(deep);
  clear<<<1, 32>>>(counted);
  clear<<<1, 32>>>(unseen);
}
void run(Shallow &shallow) {
  // WARN: 'shallow' is copied
  clear<<<1, 32>>>(shallow);
}
} // namespace copies_of_their_own_making
