// The stand-in for NVIDIA's libraries as a chip that nobody has run. The self-check counts half of the warps on it, and it
// has a dead counter for the FP64 pipe, which does not fit beside that of the blocks.
#define cuptiDeviceGetChipName tried_chip
#define cuptiProfilerHostGetBaseMetrics list_usual
#define cuptiProfilerHostConfigAddMetrics add_usual
#define cuLaunchKernel launch
#include "stand_in.c"
#undef cuptiDeviceGetChipName
#undef cuptiProfilerHostGetBaseMetrics
#undef cuptiProfilerHostConfigAddMetrics
#undef cuLaunchKernel

int cuptiProfilerHostGetBaseMetrics(word* p) {
  static const char* all[1 + sizeof counters / sizeof *counters] = {"sm__pipe_fp64_cycles_active"};
  memcpy(all + 1, counters, sizeof counters);
  p[4] = (word) all, p[5] = sizeof all / sizeof *all;
  return 0;
}

int cuptiProfilerHostConfigAddMetrics(word* p) {
  int status = add_usual(p), fp64 = 0, blocks = 0;
  for (word i = 0; i < p[4]; i++) fp64 |= !!strstr(((char**) p[3])[i], "fp64"), blocks |= !!strstr(((char**) p[3])[i], "ctas");
  passes += fp64 && blocks;
  return status;
}

int cuptiDeviceGetChipName(word* p) { p[3] = (word) "AD102"; return 0; }

int cuLaunchKernel(const char* name, int x, int y, int z, int width, int height, int depth, int shared, Stream* stream) {
  return launch(name, x, y, z, strcmp(name, "warptally_known") ? width : width / 2, height, depth, shared, stream);
}
