// Each kernel adds `steps` to four floats a thread. `one` is 1, which the compiler must not know.
__device__ int place(int first) {
  return first + blockIdx.x * blockDim.x + threadIdx.x;
}

template <class T>
__device__ void add_by_steps(const float4* in, float4* out, int first, int steps, T one) {
  float4 four = in[place(first)];
  T x = four.x, y = four.y, z = four.z, w = four.w;
#pragma unroll 16
  for (int i = 0; i < steps; i++) x = x * one + one, y = y * one + one, z = z * one + one, w = w * one + one;
  out[place(first)] = {(float) x, (float) y, (float) z, (float) w};
}

__device__ void add_at_once(const float4* in, float4* out, int first, float sum) {
  float4 four = in[place(first)];
  out[place(first)] = {four.x + sum, four.y + sum, four.z + sum, four.w + sum};
}

extern "C" __global__ void faults_once(const float4* in, float4* out, int first, int steps, float one) {
  add_at_once(in, out, first, steps * one);
}

extern "C" __global__ void faults_floats(const float4* in, float4* out, int first, int steps, float one) {
  add_by_steps<float>(in, out, first, steps, one);
}

extern "C" __global__ void faults_doubles(const float4* in, float4* out, int first, int steps, float one) {
  add_by_steps<double>(in, out, first, steps, one);
}

// An array that is indexed by data cannot live in registers.
extern "C" __global__ void faults_table(const float4* in, float4* out, int first, int steps, float one) {
  float table[32];
  for (int i = 0; i < 32; i++) table[i] = i * one;
  float4 four = in[place(first)];
  int slot = (int) four.x % 32, other = (int) four.y % 32;
  table[other] += steps;
  add_at_once(in, out, first, table[slot] - slot + (slot == other ? 0 : steps));
}

__device__ void add_by_turns(const float4* in, float4* out, int first, int steps, float one, int turns) {
  float sum = 0;
#pragma unroll 1
  for (int i = 0; i < turns; i++) {
#pragma unroll
    for (int j = 0; j < 24; j++) sum *= one;
    sum += one;
  }
  add_at_once(in, out, first, sum - turns + steps);
}

// Each thread loops as often as its data says, so the threads of a warp leave the loop one by one.
extern "C" __global__ void faults_uneven(const float4* in, float4* out, int first, int steps, float one) {
  add_by_turns(in, out, first, steps, one, (int) in[place(first)].x % 32);
}

// As many turns in all, sorted so that the threads of a warp take the same number.
extern "C" __global__ void faults_even(const float4* in, float4* out, int first, int steps, float one) {
  add_by_turns(in, out, first, steps, one, place(first) / 32 % 32);
}

// Products of matrices of ones, each of which adds 8 to every sum.
extern "C" __global__ void faults_products(const float4* in, float4* out, int first, int steps, float one) {
  unsigned ones = 0x3c003c00;
  float sums[4][4] = {{0}, {one}, {2 * one}, {3 * one}};
#pragma unroll 4
  for (int i = 0; i < steps; i += 32)
    for (float* s : sums)
      asm volatile("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%4}, {%4}, {%0,%1,%2,%3};"
          : "+f"(s[0]), "+f"(s[1]), "+f"(s[2]), "+f"(s[3])
          : "r"(ones));
  add_at_once(in, out, first, sums[0][0] + sums[1][0] + sums[2][0] + sums[3][0] - 6);
}
