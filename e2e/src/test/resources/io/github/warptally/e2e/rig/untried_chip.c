// The stand-in for NVIDIA's libraries as a chip that nobody has run, on which the self-check counts half of the warps.
#define cuptiDeviceGetChipName tried_chip
#define cuLaunchKernel launch
#include "stand_in.c"
#undef cuptiDeviceGetChipName
#undef cuLaunchKernel

int cuptiDeviceGetChipName(word* p) { p[3] = (word) "AD102"; return 0; }

int cuLaunchKernel(const char* name, int x, int y, int z, int width, int height, int depth, int shared, Stream* stream) {
  return launch(name, x, y, z, strcmp(name, "warptally_known") ? width : width / 2, height, depth, shared, stream);
}
