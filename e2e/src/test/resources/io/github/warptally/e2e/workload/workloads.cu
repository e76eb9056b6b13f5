__device__ int thread_index() {
  return blockIdx.x * blockDim.x + threadIdx.x;
}

extern "C" __global__ void empty() {}

// 4,096 multiply-adds a thread, in two chains.
template <class T>
__device__ void multiply_add(float* out, T a) {
  T v = threadIdx.x, w = a;
#pragma unroll 32
  for (int i = 0; i < 2048; i++) {
    v = v * a + a;
    w = w * a + a;
  }
  out[thread_index()] = v + w;
}

extern "C" __global__ void fp32(const float*, float* out, float a) {
  multiply_add<float>(out, a);
}

extern "C" __global__ void fp64(const float*, float* out, float a) {
  multiply_add<double>(out, a);
}

// The rest are kept out of development, to check the profiler on kernels that it was not fitted to.
// They run 2^20 threads on arrays of 2^25 floats.
constexpr int THREADS = 1 << 20;
constexpr int LENGTH = 1 << 25;

extern "C" __global__ void stencil(const float* in, float* out, float a) {
  constexpr int ROW = 4096;
  for (int i = ROW + thread_index(); i < LENGTH - ROW; i += THREADS)
    out[i] = a * (in[i - ROW] + in[i - 1] + in[i + 1] + in[i + ROW]);
}

extern "C" __global__ void gather(const float* in, float* out, float) {
  unsigned at = thread_index();
  float sum = 0;
  for (int i = 0; i < 16; i++) {
    at = at * 1664525u + 1013904223u;
    sum += in[at >> 7];
  }
  out[thread_index()] = sum;
}

extern "C" __global__ void histogram(const float* in, float* out, float) {
  __shared__ int bins[256];
  bins[threadIdx.x] = 0;
  __syncthreads();
  for (int i = thread_index(); i < LENGTH; i += THREADS) atomicAdd(&bins[(int) in[i] % 256], 1);
  __syncthreads();
  atomicAdd(&out[threadIdx.x], (float) bins[threadIdx.x]);
}

extern "C" __global__ void mandelbrot(const float*, float* out, float) {
  float cx = thread_index() % 1024 / 400.f - 2, cy = thread_index() / 1024 / 400.f - 1.28f, x = 0, y = 0;
  int steps = 0;
  for (; steps < 2000 && x * x + y * y < 4; steps++) {
    float next = x * x - y * y + cx;
    y = 2 * x * y + cy;
    x = next;
  }
  out[thread_index()] = steps;
}

extern "C" __global__ void special(const float* in, float* out, float a) {
  float v = in[thread_index()];
  for (int i = 0; i < 128; i++) v = sinf(v) + expf(-a * v * v);
  out[thread_index()] = v;
}

// It may have 32 registers, and keeps more values than that.
extern "C" __global__ void __launch_bounds__(256, 8) spills(const float* in, float* out, float a) {
  float v[40], sum = 0;
  for (int i = 0; i < 40; i++) v[i] = in[thread_index() + i % 32 * THREADS] + i;
#pragma unroll 1
  for (int round = 0; round < 8; round++)
    for (int i = 0; i < 40; i++) v[i] = v[i] * a + v[(i + 7) % 40];
  for (int i = 0; i < 40; i++) sum += v[i];
  out[thread_index()] = sum;
}

extern "C" __global__ void halves(const float* in, float* out, float) {
  unsigned pair = __float_as_uint(in[thread_index()]), v = pair;
#pragma unroll 32
  for (int i = 0; i < 2048; i++) asm volatile("fma.rn.f16x2 %0, %0, %1, %1;" : "+r"(v) : "r"(pair));
  out[thread_index()] = v;
}

// 8 MB, which L2 holds from one launch to the next.
extern "C" __global__ void cached(const float* in, float* out, float) {
  if (in[thread_index()] + in[THREADS + thread_index()] < 0) out[0] = 1;
}

// An array that is indexed by data cannot live in registers. Its name is C++'s, to be demangled.
template <int SLOTS>
__global__ void spilling(const float* in, float* out, float a) {
  float slots[SLOTS];
  for (int i = 0; i < SLOTS; i++) slots[i] = a * i;
  slots[(int) in[thread_index()] % SLOTS] += 1;
  out[thread_index()] = slots[(int) in[THREADS + thread_index()] % SLOTS];
}
template __global__ void spilling<64>(const float*, float*, float);
