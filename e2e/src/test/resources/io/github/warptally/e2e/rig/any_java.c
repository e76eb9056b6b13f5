// The native methods of the benchmark AnyJava. They use neither of JNI's first two arguments, and so need no header.
#define _GNU_SOURCE
#include <stddef.h>
#include <sys/mman.h>
#include <unistd.h>

int cuInit(int), cuDevicePrimaryCtxRetain(void**, int), cuCtxSetCurrent(void*), cuStreamCreate(void**, int);
int cuLaunchKernel(const void*, int, int, int, int, int, int, int, void*, void**, void**), cuStreamSynchronize(void*);

void Java_io_github_warptally_e2e_workload_AnyJava_launch(void*, void*, int blocks) {
  static void *context, *stream;
  if (!stream) cuInit(0), cuDevicePrimaryCtxRetain(&context, 0), cuCtxSetCurrent(context), cuStreamCreate(&stream, 0);
  cuLaunchKernel("kernel", blocks, 1, 1, 256, 1, 1, 0, stream, NULL, NULL);
  cuStreamSynchronize(stream);
}

void Java_io_github_warptally_e2e_workload_AnyJava_touch(void*, void*, int pages) {
  size_t page = getpagesize();
  volatile char* memory = mmap(NULL, pages * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  madvise((void*) memory, pages * page, MADV_NOHUGEPAGE);
  for (int i = 0; i < pages; i++) memory[i * page] = 1;
  munmap((void*) memory, pages * page);
}
