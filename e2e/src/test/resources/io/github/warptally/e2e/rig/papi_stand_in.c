// A stand-in for PAPI and HIP, so that the Java code can be driven without their hardware. It proves nothing about
// hardware. It imitates a processor with two counters, and these habits of PAPI's and ROCm's sources:
//
// - The GPU component counts only if it was given an event before HIP started, and is started after that.
// - rocp_sdk takes any device and any number of events. A set that does not fit starts, and fails when it is read.
// - From its first stop on, rocp_sdk knows only the names that it has resolved before.
// - rocp_sdk numbers the GPUs before ROCR_VISIBLE_DEVICES is applied, and rocm after it. HIP has masks of its own.
// - A counter is added up over the dies and cut to an integer. FETCH_SIZE is wrong on gfx950, gfx1151 and gfx12.
//
// STAND_IN_COMPONENT names its GPU component, STAND_IN_CHIP the architecture, and STAND_IN_FAULT a fault.
#define _GNU_SOURCE
#include <fnmatch.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { VERSION = 0x07020000, SETS = 4096, EVENTS = 32, EINVAL = -1, ECMP = -4, ENOEVNT = -7, ECNFLCT = -8 };
enum { DATA_TYPE_OFFSET = 2188, FP64 = 2, BOARDS = 8, QUEUE_NANOS = 20000000, THREADS_A_NANO = 16 };
enum Block { CORE, GRBM, SQ, L2, BLOCKS };
enum Base { THREAD_NANOS, WAVES, THREADS_64, ALL_NANOS, BUSY_NANOS, BASES };
static const int ROOM[] = {[CORE] = 2, [GRBM] = 2, [SQ] = 8, [L2] = 4};

typedef struct { const char *name, *chips; enum Block block; int counters; enum Base base; double rate; } Event;
typedef struct { const Event* events[EVENTS]; int boards[EVENTS]; double start[BASES]; int size, thread, dead; } Set;

// Each thread of any kernel reads 8 bytes and writes 4. The 512 bytes of 64 threads come in requests of every size.
static const Event ALL[] = {
  {"perf::TASK-CLOCK", "*", CORE, 0, THREAD_NANOS, 1}, {"perf::CYCLES", "*", CORE, 1, THREAD_NANOS, 3},
  {"perf::INSTRUCTIONS", "*", CORE, 1, THREAD_NANOS, 6}, {"perf::BRANCH-MISSES", "*", CORE, 1, THREAD_NANOS, 4},
  {"perf::CACHE-MISSES", "*", CORE, 1, THREAD_NANOS, 5}, {"PAPI_L1_DCM", "*", CORE, 1, THREAD_NANOS, 7},
  {"TOPDOWN_RETIRING_PERC", "*", CORE, 0, THREAD_NANOS, 1},
  {"GRBM_COUNT", "*", GRBM, 1, ALL_NANOS, 1.5}, {"GRBM_GUI_ACTIVE", "*", GRBM, 1, BUSY_NANOS, 1.5},
  {"SQ_WAVES", "*", SQ, 1, WAVES, 1}, {"SQ_INSTS", "gfx9*", SQ, 1, WAVES, 90}, {"SQ_INSTS_VALU", "*", SQ, 1, WAVES, 70},
  {"SQ_LDS_IDX_ACTIVE", "gfx9*", SQ, 1, WAVES, 600},
  {"SQ_LDS_BANK_CONFLICT", "gfx9*", SQ, 1, WAVES, 400}, {"SQC_LDS_BANK_CONFLICT", "gfx1*", SQ, 1, WAVES, 40},
  {"SQ_INSTS_VALU_FMA_F32", "gfx9*", SQ, 1, WAVES, 64}, {"SQ_INSTS_VALU_FMA_F64", "gfx9*", SQ, 1, WAVES, 2},
  {"SQ_INSTS_VALU_@(ADD|MUL)_F@(32|64)", "gfx9*", SQ, 1, WAVES, 0}, {"SQ_VALU_MFMA_BUSY_CYCLES", "gfx9*", SQ, 1, WAVES, 32},
  {"SQ_INSTS_VALU_MFMA_MOPS_F32", "gfx9*", SQ, 1, WAVES, 4},
  {"SQ_INSTS_VALU_MFMA_MOPS_@(I8|F16|BF16|F64)", "gfx9*", SQ, 1, WAVES, 0},
  {"SQ_INSTS_VALU_MFMA_MOPS_F8", "gfx9[45]*", SQ, 1, WAVES, 0}, {"SQ_INSTS_VALU_MFMA_MOPS_@(XF32|F6F4)", "gfx950", SQ, 1, WAVES, 0},
  {"TCC_HIT_sum", "gfx9*", L2, 1, THREADS_64, 3}, {"TCC_MISS_sum", "gfx9*", L2, 1, THREADS_64, 1},
  {"GL2C_@(HIT|MISS)_sum", "gfx1*", L2, 1, THREADS_64, 1},
  {"FETCH_SIZE", "gfx950", L2, 3, THREADS_64, 320.0 / 1024}, {"FETCH_SIZE", "gfx1@(151|2*)", L2, 4, THREADS_64, 256.0 / 1024},
  {"FETCH_SIZE", "*", L2, 3, THREADS_64, 512.0 / 1024}, {"WRITE_SIZE", "!(gfx12*)", L2, 2, THREADS_64, 256.0 / 1024},
  {"TCC_EA0_RDREQ_sum", "gfx9[45]*", L2, 1, THREADS_64, 6}, {"TCC_EA0_RDREQ_32B_sum", "gfx9[45]*", L2, 1, THREADS_64, 2},
  {"TCC_BUBBLE_sum", "gfx942", L2, 1, THREADS_64, 3}, {"TCC_BUBBLE_sum", "gfx950", L2, 1, THREADS_64, 0},
  {"TCC_EA0_RDREQ_64B_sum", "gfx950", L2, 1, THREADS_64, 1}, {"TCC_EA0_RDREQ_128B_sum", "gfx950", L2, 1, THREADS_64, 3},
  {"GL2C_EA_RDREQ_sum", "gfx12*", L2, 1, THREADS_64, 5}, {"GL2C_EA_RDREQ_32B_sum", "gfx12*", L2, 1, THREADS_64, 2},
  {"GL2C_EA_RDREQ_@(64|128)B_sum", "gfx12*", L2, 1, THREADS_64, 1}, {0}};

static Set sets[SETS];
static char resolved[256][128];
static atomic_int made, hip_started, configured_in_time, has_stopped, running, names;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static double queued_threads, threads, busy_until;

static const char* setting(const char* name, const char* otherwise) { return getenv(name) && *getenv(name) ? getenv(name) : otherwise; }
static int fault(const char* name) { return !strcmp(setting("STAND_IN_FAULT", ""), name); }
static const char* component(void) { return setting("STAND_IN_COMPONENT", "rocp_sdk"); }
static int is_sdk(void) { return !strcmp(component(), "rocp_sdk"); }
static int is_chip(const char* pattern) { return !fnmatch(pattern, setting("STAND_IN_CHIP", "gfx90a"), FNM_EXTMATCH); }
static int on_gpu(const Set* set) { return set->size && set->events[0]->block != CORE; }

static double now(void) {
  struct timespec t;
  clock_gettime(CLOCK_MONOTONIC, &t);
  return t.tv_sec * 1e9 + t.tv_nsec;
}

static int board_of(int rocr_index) {
  const char* mask = setting("ROCR_VISIBLE_DEVICES", "0,1,2,3,4,5,6,7");
  return 2 * rocr_index < (int) strlen(mask) ? mask[2 * rocr_index] - '0' : BOARDS;
}

static int hip_board(void) {
  return board_of(atoi(setting("HIP_VISIBLE_DEVICES", setting("CUDA_VISIBLE_DEVICES", setting("GPU_DEVICE_ORDINAL", "0")))));
}

static void measure(const Set* set, double* bases) {
  char name[64];
  sprintf(name, "/proc/%d/schedstat", set->thread ? set->thread : gettid());
  FILE* file = on_gpu(set) ? NULL : fopen(name, "r");
  if (file) fscanf(file, "%lf", &bases[THREAD_NANOS]), fclose(file);
  int dies = is_chip("gfx9[45]*") ? 8 : 1;
  bases[WAVES] = threads / (is_chip("gfx9*") ? 64 : 32), bases[THREADS_64] = threads / 64;
  bases[ALL_NANOS] = dies * now(), bases[BUSY_NANOS] = dies * threads / THREADS_A_NANO;
}

static const Event* resolve(const char* name, int* board) {
  char owner[64] = "", base[128];
  int device = 0, known = 0, gpu = sscanf(name, "%63[^:]:::%127[^:]:device=%d", owner, base, &device) >= 2;
  if (gpu && strcmp(owner, component())) return NULL;
  if (gpu && !hip_started) configured_in_time = 1;
  if (gpu && fault("no-clock") && !strcmp(base, "GRBM_COUNT")) return NULL;
  for (int i = 0; i < names; i++) known |= !strcmp(resolved[i], name);
  if (gpu && is_sdk() && has_stopped && !known) return NULL;
  for (const Event* event = ALL; event->name; event++) {
    if ((event->block != CORE) != gpu || fnmatch(event->name, gpu ? base : name, FNM_EXTMATCH) || !is_chip(event->chips)) continue;
    if (!known) strcpy(resolved[names++], name);
    *board = is_sdk() ? device : board_of(device);
    return event;
  }
  return NULL;
}

static int fits(const Set* set, int size) {
  int used[BOARDS + 1][BLOCKS] = {0};
  for (int i = 0; i < size; i++)
    if ((used[set->boards[i] < BOARDS ? set->boards[i] : BOARDS][set->events[i]->block] += set->events[i]->counters) > ROOM[set->events[i]->block]) return 0;
  return 1;
}

int PAPI_get_opt(void) { return VERSION; }
int PAPI_library_init(int version) { return version == VERSION ? version : EINVAL; }
int PAPI_thread_init(void) { return 0; }
const char* PAPI_strerror(void) { return "stand-in error"; }
int PAPI_num_components(void) { return 2; }
int PAPI_enum_cmp_event(void) { return ENOEVNT; }
int PAPI_event_name_to_code(const char* name, int* code) { return resolve(name, code) ? *code = strstr(name, "_PERC") != NULL, 0 : ENOEVNT; }
int PAPI_get_event_info(int is_share, int* info) { info[DATA_TYPE_OFFSET / sizeof(int)] = is_share ? FP64 : 0; return 0; }
int PAPI_create_eventset(int* id) { sets[*id = made++ % SETS] = (Set){0}; return 0; }
int PAPI_attach(int id, long thread) { sets[id].thread = thread; return on_gpu(&sets[id]) ? ECMP : 0; }
int PAPI_cleanup_eventset(void) { return 0; }
int PAPI_destroy_eventset(void) { return 0; }
int PAPI_get_eventset_component(int id) { return on_gpu(&sets[id]); }

const char* PAPI_get_component_info(int index) {
  static char info[2][8192];
  return strcpy(info[index], index ? component() : "perf_event");
}

int PAPI_add_named_event(int id, const char* name) {
  Set* set = &sets[id];
  const Event* event = set->events[set->size] = resolve(name, &set->boards[set->size]);
  if (!event) return ENOEVNT;
  if (event->block == CORE && !fits(set, set->size + 1)) return ECNFLCT;
  set->size++;
  return 0;
}

int PAPI_start(int id) {
  Set* set = &sets[id];
  if (on_gpu(set)) {
    if (fault("crash")) raise(SIGSEGV);
    while (fault("hang")) pause();
    set->dead = !hip_started || !fits(set, set->size);
    if (set->dead && !is_sdk()) return ECMP;
    if (atomic_exchange(&running, 1)) return EINVAL;
  }
  measure(set, set->start);
  return 0;
}

int PAPI_read(int id, long long* values) {
  Set* set = &sets[id];
  double bases[BASES] = {0};
  if (set->dead) return ECMP;
  measure(set, bases);
  for (int i = 0; i < set->size; i++) {
    const Event* event = set->events[i];
    int sees = event->block == CORE || event->base == ALL_NANOS || (configured_in_time && !fault("zeros") && set->boards[i] == hip_board());
    double share = fault("half-reads") && !strcmp(event->name, "FETCH_SIZE") ? 0.5 : 1;
    values[i] = sees * share * event->rate * (bases[event->base] - set->start[event->base]);
  }
  return 0;
}

int PAPI_stop(int id, long long* values) {
  if (on_gpu(&sets[id])) has_stopped = 1, running = 0;
  return PAPI_read(id, values);
}

// ---- HIP. Threads are counted only once someone has waited for them.

static void wait_until(double time) { for (double left; (left = time - now()) > 0;) usleep(left / 1000); }

int hipDeviceSynchronize(void) {
  pthread_mutex_lock(&lock);
  wait_until(busy_until);
  threads += queued_threads, queued_threads = 0;
  return pthread_mutex_unlock(&lock);
}

int hipModuleLaunchKernel(uint64_t, int x, int y, int, int width, int height) {
  double launched = (double) x * y * width * height;
  pthread_mutex_lock(&lock);
  double end = busy_until = (busy_until > now() ? busy_until : now()) + launched / THREADS_A_NANO;
  queued_threads += launched;
  pthread_mutex_unlock(&lock);
  wait_until(end - QUEUE_NANOS);
  return usleep(50);
}

int hipInit(void) { hip_started = 1; return 0; }
int hipSetDevice(void) { return 0; }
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
