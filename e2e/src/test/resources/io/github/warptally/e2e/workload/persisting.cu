// Reads one float for each thread, and asks L2 to keep the lines.
extern "C" __global__ void persist(const float* in, float* out) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned long long policy;
  float value;
  asm("createpolicy.fractional.L2::evict_last.b64 %0, 1.0;" : "=l"(policy));
  asm volatile("ld.global.L2::cache_hint.f32 %0, [%1], %2;" : "=f"(value) : "l"(in + i), "l"(policy));
  if (value == 0.125f) out[0] = value;
}
