// A stand-in for PAPI and HIP, so that the Java code can be driven without their hardware. It proves nothing about
// hardware. It imitates a processor with two counters, and what PAPI's and ROCm's sources say of the order of start-up.
//
// STAND_IN_COMPONENT names its GPU component, and STAND_IN_FAULT a fault of the untimed JVM.
#define _GNU_SOURCE
#include <signal.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { VERSION = 0x07020000, HARDWARE_COUNTERS = 2, SETS = 4096, EVENTS = 8, EINVAL = -1, ECMP = -4, ENOEVNT = -7, ECNFLCT = -8 };
enum { DATA_TYPE_OFFSET = 2188, FP64 = 2 };
typedef struct { const char* name; int rate, counters; } Event;
typedef struct { const Event* events[EVENTS]; long long start; int size, gpu, thread; } Set;

// A processor's event counts so many for each nanosecond of the thread, and a GPU's for each wave.
static const Event CPU[] = {{"perf::TASK-CLOCK", 1, 0}, {"perf::CYCLES", 3, 1}, {"perf::INSTRUCTIONS", 6, 1},
  {"perf::BRANCH-MISSES", 4, 1}, {"perf::CACHE-MISSES", 5, 1}, {"PAPI_L1_DCM", 7, 1}, {"TOPDOWN_RETIRING_PERC", 1, 0}, {0}};
static const Event GPU[] = {{"SQ_WAVES", 1}, {"SQ_INSTS", 10}, {"FETCH_SIZE", 2, 2}, {"WRITE_SIZE", 1, 2},
  {"TCC_HIT_sum", 3, 1}, {"TCC_MISS_sum", 1, 1}, {"GL2C_HIT_sum", 1, 1}, {"GL2C_MISS_sum", 1, 1}, {"SQ_INSTS_VALU", 7}, {0}};

static Set sets[SETS];
static atomic_int made, hip_started, configured_in_time;
static atomic_llong queued_waves, waves;

static int fault(const char* name) {
  return getenv("STAND_IN_FAULT") && !strcmp(getenv("STAND_IN_FAULT"), name);
}

static const char* component(void) {
  return getenv("STAND_IN_COMPONENT") ? getenv("STAND_IN_COMPONENT") : "rocp_sdk";
}

static long long count(const Set* set) {
  if (set->gpu) return configured_in_time && !fault("zeros") ? waves : 0;
  char name[64];
  long long nanos = 0;
  sprintf(name, "/proc/%d/schedstat", set->thread ? set->thread : gettid());
  FILE* file = fopen(name, "r");
  if (file) fscanf(file, "%lld", &nanos), fclose(file);
  return nanos;
}

int PAPI_get_opt(void) { return VERSION; }
int PAPI_library_init(int version) { return version == VERSION ? version : EINVAL; }
int PAPI_thread_init(void) { return 0; }
const char* PAPI_strerror(void) { return "stand-in error"; }
int PAPI_num_components(void) { return 2; }
int PAPI_enum_cmp_event(void) { return ENOEVNT; }
int PAPI_event_name_to_code(const char* name, int* code) { *code = strstr(name, "_PERC") != NULL; return 0; }
int PAPI_get_event_info(int is_share, int* info) { info[DATA_TYPE_OFFSET / sizeof(int)] = is_share ? FP64 : 0; return 0; }
int PAPI_create_eventset(int* id) { sets[*id = made++ % SETS] = (Set){0}; return 0; }
int PAPI_attach(int id, long thread) { sets[id].thread = thread; return sets[id].gpu ? ECMP : 0; }
int PAPI_cleanup_eventset(void) { return 0; }
int PAPI_destroy_eventset(void) { return 0; }
int PAPI_get_eventset_component(int id) { return sets[id].gpu; }

const char* PAPI_get_component_info(int index) {
  static char info[2][8192];
  return strcpy(info[index], index ? component() : "perf_event");
}

int PAPI_add_named_event(int id, const char* name) {
  Set* set = &sets[id];
  char spelt[256];
  int used = 0;
  for (int i = 0; i < set->size; i++) used += set->events[i]->counters;
  for (int gpu = 0; gpu < 2; gpu++) {
    for (const Event* event = gpu ? GPU : CPU; event->name; event++) {
      snprintf(spelt, sizeof spelt, "%s:::%s:device=0", component(), event->name);
      if (strcmp(name, gpu ? spelt : event->name)) continue;
      if (used + event->counters > HARDWARE_COUNTERS) return ECNFLCT;
      if (gpu && !hip_started) configured_in_time = 1;
      set->gpu = gpu, set->events[set->size++] = event;
      return 0;
    }
  }
  return ENOEVNT;
}

int PAPI_start(int id) {
  if (sets[id].gpu && !hip_started) return ECMP;
  if (sets[id].gpu && fault("crash")) raise(SIGSEGV);
  while (sets[id].gpu && fault("hang")) pause();
  sets[id].start = count(&sets[id]);
  return 0;
}

int PAPI_read(int id, long long* values) {
  long long step = count(&sets[id]) - sets[id].start;
  for (int i = 0; i < sets[id].size; i++) values[i] = sets[id].events[i]->rate * step;
  return 0;
}

int PAPI_stop(int id, long long* values) { return PAPI_read(id, values); }

// ---- HIP. Waves are counted only once someone has waited for them.

int hipInit(void) { hip_started = 1; return 0; }
int hipSetDevice(void) { return 0; }
int hipDeviceSynchronize(void) { waves += atomic_exchange(&queued_waves, 0); return 0; }
int hipStreamSynchronize(void) { return hipDeviceSynchronize(); }
int hipStreamCreateWithFlags(uint64_t* stream) { *stream = 1; return 0; }
int hipMalloc(uint64_t* address) { *address = 1; return 0; }
int hipModuleLoadData(uint64_t* module) { *module = 1; return 0; }
int hipModuleGetFunction(uint64_t* function) { *function = 1; return 0; }
int hiprtcCreateProgram(uint64_t* program) { *program = 1; return 0; }
int hiprtcCompileProgram(void) { return 0; }
int hiprtcGetCodeSize(uint64_t, size_t* size) { *size = 1; return 0; }
int hiprtcGetCode(void) { return 0; }
int hiprtcDestroyProgram(void) { return 0; }

int hipModuleLaunchKernel(uint64_t, int x, int y, int, int width, int height) {
  queued_waves += (long long) x * y * ((width * height + 63) / 64);
  return usleep(50);
}
