// Kernels that each have one regression in a build that defines PLANTED.
#define KERNEL(name) extern "C" __global__ void name(const float* in, float* out, float one)
#define THREAD (blockIdx.x * blockDim.x + threadIdx.x)
#ifdef PLANTED
#define CHOOSE(base, head) head
#else
#define CHOOSE(base, head) base
#endif

constexpr int LENGTH = 1 << 22;

KERNEL(scale) {
  for (int i = THREAD; i < LENGTH; i += gridDim.x * blockDim.x) out[i] = one * in[i];
}

KERNEL(column_sums) {
  __shared__ float tile[32][CHOOSE(33, 32)];
  for (int row = threadIdx.x / 32; row < 32; row += 8) tile[row][threadIdx.x % 32] = in[THREAD] * row;
  __syncthreads();
  float sum = 0;
  for (int column = 0; column < 32; column++) sum += ((volatile float*) tile[threadIdx.x % 32])[column];
  out[THREAD] = sum;
}

KERNEL(pack) { out[CHOOSE(THREAD, THREAD % 2048 * 2048 + THREAD / 2048)] = one * in[THREAD]; }

KERNEL(window) {
  float recent[32];
  int shift = CHOOSE(0, (int) one);
#pragma unroll
  for (int i = 0; i < 32; i++) recent[i] = in[THREAD] * i;
#pragma unroll
  for (int i = 0; i < 32; i++) recent[(i + shift) % 32] += recent[(i + 7) % 32];
  out[THREAD] = recent[shift] + recent[31];
}

KERNEL(polynomial) {
  float x = in[THREAD], sum = one;
#pragma unroll
  for (int i = 0; i < 64; i++) sum = sum * x + CHOOSE(0.3f, 0.3);
  out[THREAD] = sum;
}
