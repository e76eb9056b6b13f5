// Lets a real PAPI attach on a machine without hardware counters. Before it attaches, PAPI opens the instruction counter
// to see whether it may, and this answers that one call with a software event. All that is counted stays real.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <linux/perf_event.h>
#include <sys/syscall.h>

long syscall(long number, long a, long b, long c, long d, long e, long f) {
  struct perf_event_attr* event = (void*) a;
  // Only PAPI's check leaves the size out.
  if (number == SYS_perf_event_open && event->type == PERF_TYPE_HARDWARE && !event->size) event->type = PERF_TYPE_SOFTWARE;
  long (*real)(long, ...) = dlsym(RTLD_NEXT, "syscall");
  return real(number, a, b, c, d, e, f);
}
