// A block of TILE x ROWS threads moves one TILE x TILE square.
constexpr int TILE = 32;
constexpr int ROWS = 8;

extern "C" __global__ void transpose_naive(const float* in, float* out, int side) {
  int x = blockIdx.x * TILE + threadIdx.x;
  int y = blockIdx.y * TILE + threadIdx.y;
  for (int r = 0; r < TILE; r += ROWS) out[x * side + y + r] = in[(y + r) * side + x];
}

template <int PITCH>
__device__ void through_tile(const float* in, float* out, int side) {
  __shared__ float tile[TILE][PITCH];
  int x = blockIdx.x * TILE + threadIdx.x;
  int y = blockIdx.y * TILE + threadIdx.y;
  for (int r = 0; r < TILE; r += ROWS) tile[threadIdx.y + r][threadIdx.x] = in[(y + r) * side + x];
  __syncthreads();
  x = blockIdx.y * TILE + threadIdx.x;
  y = blockIdx.x * TILE + threadIdx.y;
  for (int r = 0; r < TILE; r += ROWS) out[(y + r) * side + x] = tile[threadIdx.x][threadIdx.y + r];
}

// A column of this tile lies in a single bank.
extern "C" __global__ void transpose_tiled(const float* in, float* out, int side) {
  through_tile<TILE>(in, out, side);
}

extern "C" __global__ void transpose_padded(const float* in, float* out, int side) {
  through_tile<TILE + 1>(in, out, side);
}
