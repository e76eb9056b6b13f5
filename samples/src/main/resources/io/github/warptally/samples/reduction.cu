constexpr int BLOCK = 256;

// The threads that work are spread over all the warps.
extern "C" __global__ void reduction_divergent(const float* in, float* sums) {
  __shared__ float part[BLOCK];
  int t = threadIdx.x;
  part[t] = in[blockIdx.x * BLOCK + t];
  for (int gap = 1; gap < blockDim.x; gap *= 2) {
    __syncthreads();
    if (t % (2 * gap) == 0) part[t] += part[t + gap];
  }
  if (t == 0) sums[blockIdx.x] = part[0];
}

// They are packed into the first warps, so the others skip each step.
extern "C" __global__ void reduction_sequential(const float* in, float* sums) {
  __shared__ float part[BLOCK];
  int t = threadIdx.x;
  part[t] = in[blockIdx.x * BLOCK + t];
  for (int gap = BLOCK / 2; gap > 0; gap /= 2) {
    __syncthreads();
    if (t < gap) part[t] += part[t + gap];
  }
  if (t == 0) sums[blockIdx.x] = part[0];
}

__device__ float warp_sum(float value) {
  for (int gap = 16; gap > 0; gap /= 2) value += __shfl_down_sync(~0u, value, gap);
  return value;
}

// Each thread starts with four elements, and a warp adds up in its registers.
extern "C" __global__ void reduction_shuffle(const float4* in, float* sums) {
  __shared__ float part[BLOCK / 32];
  int t = threadIdx.x;
  float4 four = in[blockIdx.x * BLOCK + t];
  float sum = warp_sum(four.x + four.y + four.z + four.w);
  if (t % 32 == 0) part[t / 32] = sum;
  __syncthreads();
  if (t < 32) sum = warp_sum(t < BLOCK / 32 ? part[t] : 0);
  if (t == 0) sums[blockIdx.x] = sum;
}
