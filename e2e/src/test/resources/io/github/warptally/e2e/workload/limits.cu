// Kernels with one designed limit or fault each. `in` holds zeros and `one` is 1, which the compiler must not know.
#define KERNEL(name) extern "C" __global__ void name(const float* __restrict__ in, float* out, int steps, float one)
#define THREAD (blockIdx.x * blockDim.x + threadIdx.x)
#define THREADS (gridDim.x * blockDim.x)
#define REPEAT _Pragma("unroll 16") for (int i = 0; i < steps; i++)

template <class T>
__device__ float chains(int steps, T one) {
  T a = threadIdx.x, b = a + 1, c = a + 2, d = a + 3;
  REPEAT a = a * one + one, b = b * one + one, c = c * one + one, d = d * one + one;
  return a + b + c + d;
}

extern "C" __global__ void clear(float4* values) { values[THREAD] = {}; }

KERNEL(copy) { ((float4*) out)[THREAD] = ((const float4*) in)[THREAD]; }

// 8 MB, read past L1.
KERNEL(reread) {
  float sum = 0;
  REPEAT {
    float4 four = __ldcg((const float4*) in + ((THREAD + i * 40960) & 0x7ffff));
    sum += four.x + four.y + four.z + four.w;
  }
  out[THREAD] = sum;
}

KERNEL(shared_rows) {
  __shared__ float table[1024];
  for (int i = threadIdx.x; i < 1024; i += blockDim.x) table[i] = one;
  __syncthreads();
  float sum = 0;
  REPEAT sum += ((volatile float*) table)[threadIdx.x + i % 16 * 32];
  out[THREAD] = sum;
}

__constant__ float constants[1024];

// The constant cache serves one address at a time.
KERNEL(constant_lookup) {
  float sum = 0;
  REPEAT sum += constants[(threadIdx.x + i) & 255];
  out[THREAD] = sum;
}

KERNEL(one_sum) { atomicAdd(out, in[THREAD] + one); }

KERNEL(shared_bins) {
  __shared__ int bins[32];
  if (threadIdx.x < 32) bins[threadIdx.x] = 0;
  __syncthreads();
  int bin = (int) in[THREAD] + threadIdx.x % 2;
  REPEAT atomicAdd(bins + bin, i + threadIdx.x);
  __syncthreads();
  out[THREAD] = bins[threadIdx.x % 32];
}

KERNEL(spread_sums) { REPEAT atomicAdd(out + ((THREAD + i * 40960) & 0xfffff), one); }

KERNEL(floats) { out[THREAD] = chains<float>(steps, one); }

KERNEL(doubles) { out[THREAD] = chains<double>(steps, one); }

KERNEL(xorshift) {
  unsigned a = THREAD, b = ~a;
  REPEAT a ^= a >> 7, b ^= b >> 9, a ^= __funnelshift_l(b, b, 5), b ^= __funnelshift_l(a, a, 11);
  out[THREAD] = a ^ b;
}

KERNEL(congruence) {
  unsigned a = THREAD, b = ~a, factor = one + 2;
  REPEAT a = a * factor + b, b = b * b + factor;
  out[THREAD] = a ^ b;
}

KERNEL(sines) {
  float a = threadIdx.x, b = a + one;
  REPEAT a = __sinf(a), b = __cosf(b);
  out[THREAD] = a + b;
}

KERNEL(products) {
  unsigned ones = 0x3c003c00;
  float sums[4][4] = {{0}, {one}, {2 * one}, {3 * one}};
  REPEAT for (float* s : sums)
    asm volatile("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%4}, {%4}, {%0,%1,%2,%3};"
        : "+f"(s[0]), "+f"(s[1]), "+f"(s[2]), "+f"(s[3])
        : "r"(ones));
  out[THREAD] = sums[0][0] + sums[1][0] + sums[2][0] + sums[3][0];
}

// Two pipes share the issue slots, so that neither is full.
KERNEL(mixed) {
  float a = threadIdx.x, b = a + 1, c = a + 2, d = a + 3;
  unsigned bits = THREAD;
  REPEAT a = a * one + one, b = b * one + one, c = c * one + one, d = d * one + one, bits ^= bits >> 3;
  out[THREAD] = a + b + c + d + bits;
}

KERNEL(one_long_block) { out[THREAD] = chains<float>(blockIdx.x == 0 ? 1000 * steps : steps, one); }

// Each address depends on the load before.
KERNEL(chase) {
  int at = THREAD;
  REPEAT at = (at + THREADS + (int) __ldcg(in + at)) & 0x3ffffff;
  out[THREAD] = at;
}

KERNEL(columns) { out[THREAD] = in[THREAD % 4096 * 4096 + THREAD / 4096]; }

KERNEL(shared_columns) {
  __shared__ float table[32][32];
  for (int i = threadIdx.x; i < 1024; i += blockDim.x) table[i / 32][i % 32] = one;
  __syncthreads();
  float sum = 0;
  REPEAT sum += ((volatile float*) table[threadIdx.x % 32])[i % 16];
  out[THREAD] = sum;
}

KERNEL(local_table) {
  float table[64];
  for (int i = 0; i < 64; i++) table[i] = i * one;
  int first = (int) in[THREAD];
  REPEAT table[(first + 7 * i) & 63] += one;
  out[THREAD] = table[first];
}

KERNEL(uneven_loop) { out[THREAD] = chains<float>(threadIdx.x % 8 == 0 ? steps : 16, one); }

KERNEL(five_points) {
  int i = 8192 + THREAD;
  out[i] = one * (in[i - 8192] + in[i - 1] + in[i] + in[i + 1] + in[i + 8192]);
}

KERNEL(pair_sums) {
  float sum = 0;
#pragma unroll 4
  for (int i = THREAD; i < 1 << 25; i += THREADS) {
    float2 pair = ((const float2*) in)[i];
    sum += pair.x * pair.y;
  }
  out[THREAD] = sum;
}

KERNEL(rewrite) { REPEAT __stcg((float4*) out + ((THREAD + i * 40960) & 0x7ffff), make_float4(one, i, one, i)); }

// 16 kB, which L1 holds.
KERNEL(cached_table) {
  float sum = 0;
  REPEAT {
    float4 four = __ldg((const float4*) in + ((threadIdx.x + 32 * i) & 1023));
    sum += four.x * four.y + four.z * four.w;
  }
  out[THREAD] = sum;
}

KERNEL(constant_walk) {
  int at = threadIdx.x;
  REPEAT at = (at + 33 + __float_as_int(constants[at])) & 511;
  out[THREAD] = at;
}

// Each thread draws its place in one of three queues.
KERNEL(tickets) { out[4096 + THREAD] = atomicAdd((int*) out + THREAD % 3 * 1024, 1 + (int) in[THREAD]); }

KERNEL(horner) {
  float x[8], sum[8] = {};
  for (int k = 0; k < 8; k++) x[k] = one / (k + 2) + threadIdx.x;
  REPEAT for (int k = 0; k < 8; k++) sum[k] = __fadd_rn(__fmul_rn(sum[k], x[k]), 0.25f);
  for (int k = 1; k < 8; k++) sum[0] += sum[k];
  out[THREAD] = sum[0];
}

KERNEL(logistic_map) {
  double x = 0.001 * threadIdx.x * one;
  REPEAT x = 3.7 * x * (1 - x);
  out[THREAD] = x;
}

__device__ unsigned rotated(unsigned bits, int by) { return bits << by | bits >> (32 - by); }

KERNEL(quarter_rounds) {
  unsigned a = THREAD, b = one, c = 3 * a, d = ~a;
  REPEAT {
    a += b, d = rotated(d ^ a, 16), c += d, b = rotated(b ^ c, 12);
    a += b, d = rotated(d ^ a, 8), c += d, b = rotated(b ^ c, 7);
  }
  out[THREAD] = a ^ b ^ c ^ d;
}

KERNEL(roots) {
  float a = threadIdx.x + one, b = a + one;
  REPEAT asm volatile("rsqrt.approx.ftz.f32 %0, %0; ex2.approx.ftz.f32 %1, %1;" : "+f"(a), "+f"(b));
  out[THREAD] = a + b;
}

KERNEL(brain_products) {
  unsigned ones = 0x3f803f80;
  float sums[2][4] = {{0}, {one}};
  REPEAT for (float* s : sums)
    asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 {%0,%1,%2,%3}, {%4,%4,%4,%4}, {%4,%4}, {%0,%1,%2,%3};"
        : "+f"(s[0]), "+f"(s[1]), "+f"(s[2]), "+f"(s[3])
        : "r"(ones));
  out[THREAD] = sums[0][0] + sums[1][0];
}

KERNEL(clamps) {
  float a = threadIdx.x, b = a + 1, c = a + 2;
  REPEAT a = fminf(a * one + b, 9), b = b * one + c, c = c * one + one;
  out[THREAD] = a + b + c;
}

// A sparse matrix in which three blocks have all of the long rows.
KERNEL(long_rows) {
  float sum = 0;
  int length = blockIdx.x % 1500 == 7 ? 400 * steps : steps;
  for (int i = 0; i < length; i++) sum += in[(THREAD + i * 256) & 0xfffff];
  out[THREAD] = sum;
}

KERNEL(scatter) { out[THREAD * 2654435761u & 0x3fffff] = one; }

KERNEL(strided_tile) {
  __shared__ float tile[2048];
  REPEAT ((volatile float*) tile)[threadIdx.x * 8 + i % 8] = i;
  __syncthreads();
  out[THREAD] = tile[threadIdx.x];
}

// A full multiprocessor leaves each thread 32 registers.
extern "C" __global__ void __launch_bounds__(256, 8) few_registers(const float* in, float* out, int steps, float one) {
  float values[48];
#pragma unroll
  for (int k = 0; k < 48; k++) values[k] = in[THREAD] + k;
  for (int i = 0; i < steps; i++) {
#pragma unroll
    for (int k = 0; k < 48; k++) values[k] = values[k] * one + values[(k + 19) % 48];
  }
  float sum = 0;
#pragma unroll
  for (int k = 0; k < 48; k++) sum += values[k];
  out[THREAD] = sum;
}

KERNEL(four_paths) {
  switch (threadIdx.x % 4) {
    case 0: out[THREAD] = chains<float>(steps, one); break;
    case 1: { float a = one, b = 0; REPEAT a = a * a - b, b = b * one + a; out[THREAD] = a; break; }
    case 2: { unsigned a = THREAD; REPEAT a = a * 5 + (a >> 3); out[THREAD] = a; break; }
    default: { float a = one; REPEAT a = fmaxf(a * one, a - i); out[THREAD] = a; }
  }
}
