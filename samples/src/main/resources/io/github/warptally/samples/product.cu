extern "C" __global__ void product_naive(const float* a, const float* b, float* c, int side) {
  int row = blockIdx.y * blockDim.y + threadIdx.y;
  int column = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int k = 0; k < side; k++) sum += a[row * side + k] * b[k * side + column];
  c[row * side + column] = sum;
}

// In the other two, a block makes a TILE x TILE square of c from slices that are DEPTH deep.
constexpr int TILE = 64;
constexpr int DEPTH = 32;

// 16 x 16 threads, each of which keeps 4 x 4 sums in registers.
extern "C" __global__ void product_tiled(const float* a, const float* b, float* c, int side) {
  __shared__ float as[TILE][DEPTH + 1], bs[DEPTH][TILE];
  int top = blockIdx.y * TILE, left = blockIdx.x * TILE;
  int x = threadIdx.x * 4, y = threadIdx.y * 4;
  float sums[4][4] = {};
  for (int slice = 0; slice < side; slice += DEPTH) {
    for (int i = threadIdx.y * 16 + threadIdx.x; i < TILE * DEPTH; i += 256) {
      as[i / DEPTH][i % DEPTH] = a[(top + i / DEPTH) * side + slice + i % DEPTH];
      bs[i / TILE][i % TILE] = b[(slice + i / TILE) * side + left + i % TILE];
    }
    __syncthreads();
    for (int k = 0; k < DEPTH; k++)
      for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++) sums[i][j] += as[y + i][k] * bs[k][x + j];
    __syncthreads();
  }
  for (int i = 0; i < 4; i++)
    for (int j = 0; j < 4; j++) c[(top + y + i) * side + left + x + j] = sums[i][j];
}

// Two floats as a pair of halves. PTX needs no headers, which NVRTC may be installed without.
__device__ unsigned halves(float low, float high) {
  unsigned pair;
  asm("{ .reg .f16 l, h; cvt.rn.f16.f32 l, %1; cvt.rn.f16.f32 h, %2; mov.b32 %0, {l, h}; }"
      : "=r"(pair) : "f"(low), "f"(high));
  return pair;
}

// 4 warps, each of which makes 32 x 32 of c in pieces of 16 x 8. The inputs are rounded to half precision.
extern "C" __global__ void product_tensor(const float* a, const float* b, float* c, int side) {
  constexpr int PAIRS = DEPTH / 2;
  __shared__ unsigned as[TILE][PAIRS + 4], bs[PAIRS][TILE + 8];
  int top = blockIdx.y * TILE, left = blockIdx.x * TILE;
  int warp = threadIdx.x / 32, group = threadIdx.x % 32 / 4, member = threadIdx.x % 4;
  int y = warp / 2 * 32, x = warp % 2 * 32;
  float sums[2][4][4] = {};
  for (int slice = 0; slice < side; slice += DEPTH) {
#pragma unroll
    for (int step = 0; step < TILE * PAIRS; step += 128) {
      int i = step + threadIdx.x;
      const float* p = a + (top + i / PAIRS) * side + slice + i % PAIRS * 2;
      const float* q = b + (slice + i / TILE * 2) * side + left + i % TILE;
      as[i / PAIRS][i % PAIRS] = halves(p[0], p[1]);
      bs[i / TILE][i % TILE] = halves(q[0], q[side]);
    }
    __syncthreads();
    for (int k = member; k < PAIRS + member; k += 4)
      for (int i = 0; i < 2; i++)
        for (int j = 0; j < 4; j++) {
          float* s = sums[i][j];
          int row = y + i * 16 + group;
          asm("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3};"
              : "+f"(s[0]), "+f"(s[1]), "+f"(s[2]), "+f"(s[3])
              : "r"(as[row][k]), "r"(as[row + 8][k]), "r"(bs[k][x + j * 8 + group]));
        }
    __syncthreads();
  }
  for (int i = 0; i < 2; i++)
    for (int j = 0; j < 4; j++)
      for (int e = 0; e < 4; e++)
        c[(top + y + i * 16 + group + e / 2 * 8) * side + left + x + j * 8 + member * 2 + e % 2] = sums[i][j][e];
}
