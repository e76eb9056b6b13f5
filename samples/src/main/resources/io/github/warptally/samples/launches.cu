extern "C" __global__ void launches_step(float* values) {
  values[threadIdx.x] += 1;
}

extern "C" __global__ void launches_fused(float* values, int steps) {
  float value = values[threadIdx.x];
  for (int i = 0; i < steps; i++) value += 1;
  values[threadIdx.x] = value;
}
