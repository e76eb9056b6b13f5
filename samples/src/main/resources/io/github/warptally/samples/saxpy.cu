// Neighbouring threads are 32 bytes apart, so each uses one float of every sector that it touches.
extern "C" __global__ void saxpy_strided(float a, const float* x, float* y) {
  int i = blockIdx.x * blockDim.x + threadIdx.x % 32 * 8 + threadIdx.x / 32;
  y[i] = a * x[i] + y[i];
}

extern "C" __global__ void saxpy_scalar(float a, const float* x, float* y) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  y[i] = a * x[i] + y[i];
}

// Wider loads keep more bytes in flight.
extern "C" __global__ void saxpy_vector(float a, const float4* x, float4* y) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float4 p = x[i], q = y[i];
  y[i] = make_float4(a * p.x + q.x, a * p.y + q.y, a * p.z + q.z, a * p.w + q.w);
}
