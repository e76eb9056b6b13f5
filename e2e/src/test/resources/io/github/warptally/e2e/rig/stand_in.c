// A stand-in for the CUDA driver, NVML, NVRTC and CUPTI, so that the Java code can be driven without a GPU.
// It proves nothing about hardware. It imitates the habits of CUPTI that were seen on an H100: a first sample of
// garbage, half-decoded samples that it does not report, and timestamps that are lost when the image fills.
//
// The boards are in the file STAND_IN_STATE, so that one process can sample what another launches. STAND_IN_FAULT names
// faults, with commas between them, and STAND_IN_GPUS the number of devices. A parameter block is read as 8-byte words.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

typedef uint64_t word;
enum { INTERVAL = 1000000, RING = 16384, GPUS = 4, TENANTS = 8, BLOCK_NANOS = 100, QUEUE_NANOS = 20000000, MB = 1 << 20 };
typedef struct { double busy, dispatches, blocks, warps, switches; int64_t number, end; } Sample;
typedef struct { int64_t busy_until; long launches; pid_t tenants[TENANTS]; Sample ring[RING]; } Board;
typedef struct { int ready, has_failed; pthread_mutex_t lock; Board boards[GPUS]; } Machine;
// What one process knows of a board.
typedef struct { Board* board; int64_t next; int primary, half, first; long blocks, warps, graph_warps; } Gpu;
typedef struct { int capacity, complete, half; Sample samples[]; } Image;
typedef struct { int gpu; long launches, blocks, warps; int capturing; } Stream;

static Gpu gpus[GPUS];
static Machine* machine;
static __thread word current, pushed;  // A context is its device's index plus one.

static int fault(const char* name) {
  const char* chosen = getenv("STAND_IN_FAULT");
  for (const char* at = chosen; at && (at = strstr(at, name)); at++)
    if ((at == chosen || at[-1] == ',') && (!at[strlen(name)] || at[strlen(name)] == ',')) return 1;
  return 0;
}

static int64_t now(void) {
  struct timespec t;
  clock_gettime(CLOCK_MONOTONIC, &t);
  return t.tv_sec * 1000000000LL + t.tv_nsec;
}

static void wait_until(int64_t time) {
  if (time - now() > 300000) usleep((time - now() - 200000) / 1000);
  while (now() < time) {}
}

static Sample* sample(Gpu* gpu, int64_t number) {
  Sample* s = &gpu->board->ring[number % RING];
  if (s->number != number) *s = (Sample){.number = number};
  return s;
}

#include "stand_in_inside.c"

// ---- The driver. CUDA_VISIBLE_DEVICES may name the first board that is visible.

static int first_board(void) {
  return getenv("CUDA_VISIBLE_DEVICES") ? atoi(getenv("CUDA_VISIBLE_DEVICES")) : 0;
}

__attribute__((constructor)) static void map_boards(void) {
  int file = getenv("STAND_IN_STATE") ? open(getenv("STAND_IN_STATE"), O_RDWR | O_CREAT | O_CLOEXEC, 0600) : -1;
  if (file >= 0 && (flock(file, LOCK_EX) || ftruncate(file, sizeof(Machine)))) abort();
  machine = mmap(NULL, sizeof(Machine), PROT_READ | PROT_WRITE, MAP_SHARED | (file < 0 ? MAP_ANONYMOUS : 0), file, 0);
  if (!machine->ready++) {
    pthread_mutexattr_t shared;
    pthread_mutexattr_init(&shared);
    pthread_mutexattr_setpshared(&shared, PTHREAD_PROCESS_SHARED);
    pthread_mutexattr_setrobust(&shared, PTHREAD_MUTEX_ROBUST);
    pthread_mutex_init(&machine->lock, &shared);
  }
  if (file >= 0) flock(file, LOCK_UN), close(file);
  for (int i = 0; i < GPUS; i++) gpus[i].board = &machine->boards[(GPUS + first_board() + i) % GPUS];
}

static void lock(void) { if (pthread_mutex_lock(&machine->lock) == EOWNERDEAD) pthread_mutex_consistent(&machine->lock); }
static void unlock(void) { pthread_mutex_unlock(&machine->lock); }
// Within the first iteration, a kernel starts on another stream and never ends.
static int is_endless(Gpu* gpu) { return fault("endless") && gpu->board->launches > 100; }

static int lives(pid_t process) { return process && !kill(process, 0); }

static void move_in(Board* board) {
  lock();
  int place = 0;
  for (int i = 0; i < TENANTS; i++)
    if (board->tenants[i] == getpid() || (!lives(board->tenants[i]) && board->tenants[place] != getpid())) place = i;
  board->tenants[place] = getpid();
  unlock();
}

static int run(int index, long launches, long blocks, long warps) {
  Gpu* gpu = &gpus[index];
  lock();
  int64_t start = gpu->board->busy_until > now() ? gpu->board->busy_until : now(), end = start + blocks * BLOCK_NANOS;
  Sample* s = sample(gpu, start / INTERVAL);
  s->dispatches += launches, s->blocks += blocks, s->warps += warps;
  s->switches += fault("hidden-newcomer") || fault("vulkan") || (fault("managed-memory") && blocks > 1000);
  for (int64_t t = start, edge; t < end; t = edge) {
    edge = (t / INTERVAL + 1) * INTERVAL;
    sample(gpu, t / INTERVAL)->busy += (edge < end ? edge : end) - t;
  }
  gpu->board->busy_until = end, gpu->board->launches += launches, gpu->blocks += blocks, gpu->warps += warps;
  unlock();
  wait_until(end - (fault("deep-queue") ? 200LL : 1) * QUEUE_NANOS);
  return 0;
}

int cuInit(void) { return fault("stub-driver") ? 34 : fault("no-gpu") ? 100 : 0; }
int cuGetErrorString(int, const char** text) { *text = "stand-in error"; return 0; }
int cuDriverGetVersion(int* version) { *version = fault("old-driver") ? 12080 : 13000; return 0; }
int cuDeviceGetCount(int* count) { *count = (getenv("STAND_IN_GPUS") ? atoi(getenv("STAND_IN_GPUS")) : 1) - first_board(); return 0; }
int cuDeviceGet(int* device, int index) { *device = index; return 0; }
int cuDeviceGetName(char* name, int size, int device) { snprintf(name, size, "Stand-in \"%d\"", first_board() + device); return 0; }
int cuDeviceGetPCIBusId(char* id, int size, int device) { snprintf(id, size, "%d", first_board() + device); return 0; }
int cuDeviceGetAttribute(int* value, int attribute) {
  // The major version, and a multiprocessor's threads, shared memory, registers and blocks.
  int known[256] = {[75] = fault("volta") ? 7 : 9, [39] = 2048, [81] = 233472, [82] = 65536, [106] = 32};
  *value = known[attribute];
  return 0;
}
int cuDevicePrimaryCtxGetState(int device, int* flags, int* active) { *flags = 0, *active = gpus[device].primary > 0; return 0; }
int cuDevicePrimaryCtxRetain(word* context, int device) {
  if (!gpus[device].primary) announce(device + 1);
  move_in(gpus[device].board), gpus[device].primary = 1, *context = device + 1;
  return 0;
}
int cuDevicePrimaryCtxRelease_v2(void) { if (vulkan_driver) dlclose(vulkan_driver), vulkan_driver = 0; return 0; }
int cuCtxCreate_v2(word* context, int, int device) { announce(device + 1), move_in(gpus[device].board), *context = current = device + 1; return 0; }
int cuCtxDestroy_v2(word context) { if (on_module) on_module(0, 0, 2, &context); current = 0; return 0; }
int cuCtxSetCurrent(word context) { current = context; return 0; }
int cuCtxGetCurrent(word* context) { *context = current; return 0; }
int cuCtxGetDevice(int* device) { *device = current - 1; return current ? 0 : 201; }
int cuCtxPushCurrent_v2(word context) { pushed = current, current = context; return 0; }
int cuCtxPopCurrent_v2(word* context) { *context = current, current = pushed; return 0; }
int cuCtxSynchronize(void) { trace_other((Record){.kind = SYNCHRONISATION});
  while (is_endless(&gpus[current - 1])) pause();
  wait_until(gpus[current - 1].board->busy_until);
  return 0;
}
int cuModuleGetFunction(char** function, word, const char* name) { *function = strdup(name); return 0; }
int cuMemAlloc_v2(word* address) { *address = 1; return 0; }
int cuMemcpyHtoD_v2(word, word, word bytes) { trace_other((Record){.copy = {COPY, 1, PAGEABLE, bytes, now(), now() + 1}}); return 0; }
int cuMemcpyDtoH_v2(void) { return 0; }
int cuStreamCreate(Stream** stream) { (*stream = calloc(1, sizeof(Stream)))->gpu = current - 1; return 0; }
int cuStreamSynchronize(Stream* stream) { trace_other((Record){.kind = SYNCHRONISATION}); wait_until(gpus[stream->gpu].board->busy_until); return 0; }
int cuStreamBeginCapture_v2(Stream* stream) { stream->capturing = 1; return 0; }
int cuStreamEndCapture(Stream* stream, Stream** graph) { stream->capturing = 0, *graph = stream; return 0; }
int cuGraphInstantiateWithFlags(Stream** executable, Stream* graph) { *executable = graph; return 0; }
int cuGraphDestroy(void) { return 0; }
int cuGraphLaunch(Stream* graph) { gpus[graph->gpu].graph_warps += graph->warps; return run(graph->gpu, graph->launches + 1, graph->blocks, graph->warps); }

int cuLaunchKernel(const char* name, int x, int y, int, int width, int height, int, int, Stream* stream) {
  long blocks = (long) x * y, warps = blocks * ((width * height + 31) / 32);
  if (!stream->capturing) trace(name, blocks, width * height, now());
  if (!stream->capturing) return run(stream->gpu, 1, blocks, warps);
  stream->launches++, stream->blocks += blocks, stream->warps += warps;
  return 0;
}

// ---- NVRTC

int nvrtcCreateProgram(word* program) { *program = 1; return 0; }
int nvrtcCompileProgram(void) { return 0; }
int nvrtcGetCUBINSize(word, word* size) { *size = 8; return 0; }
int nvrtcGetCUBIN(void) { return 0; }
int nvrtcDestroyProgram(void) { return 0; }

// ---- NVML. A handle is a board's number plus one.

// In a container, some drivers list processes under the host's numbers.
static int list_tenants(word handle, word (*processes)[3]) {
  int count = 0;
  for (int i = 0; i < TENANTS; i++) {
    pid_t tenant = machine->boards[handle - 1].tenants[i];
    if (lives(tenant)) processes[count][0] = tenant + 100000 * fault("host-pids"), processes[count++][1] = 500 * MB;
  }
  return count;
}

int nvmlInit_v2(void) { return 0; }
const char* nvmlErrorString(void) { return "stand-in error"; }
int nvmlSystemGetDriverVersion(char* version) { strcpy(version, "999.1"); return 0; }
int nvmlDeviceGetHandleByPciBusId_v2(const char* id, word* handle) { *handle = atoi(id) + 1; return 0; }
int nvmlDeviceGetMigMode(word handle, int* mode) { *mode = fault("mig") || (fault("mig-on-board-1") && handle == 2); return 0; }
int nvmlDeviceGetGraphicsRunningProcesses_v3(word handle, int* count, word (*processes)[3]) {
  *count = fault("vulkan") ? list_tenants(handle, processes) : 0;
  return 0;
}

// 200 W, in steps of 100 ms.
int nvmlDeviceGetTotalEnergyConsumption(word, word* millijoules) { *millijoules = now() / 100000000 * 20000; return 0; }

int nvmlDeviceGetComputeRunningProcesses_v3(word handle, int* count, word (*processes)[3]) {
  if (fault("nvml-fails") && machine->boards[handle - 1].launches > 100 && !machine->has_failed++) return 15;
  *count = fault("vulkan") ? 0 : list_tenants(handle, processes);
  if (fault("neighbour") || (fault("neighbour-on-board-0") && handle == 1)) processes[*count][0] = 4242, processes[(*count)++][1] = 0;
  return 0;
}

int nvmlDeviceGetMemoryInfo_v2(word handle, word* memory) {
  word tenants[TENANTS][3];
  int own = list_tenants(handle, tenants), hidden = fault("hidden-neighbour") || ((fault("hidden-newcomer") || fault("managed-memory")) && own);
  memory[4] = (word) (8 + 500 * (own + hidden)) * MB;
  return 0;
}

// ---- CUPTI

static const char* counters[] = {
    "gr__cycles_elapsed", "gr__compute_cycles_active", "gr__dispatch_count", "sm__cycles_elapsed", "gr__ctas_launched",
    "tpc__warps_launched_shader_cs", "TPC.Triage.sm__inst_executed_realtime", "gpu__gr_cycles_active_cmd_ctxsw",
    "l1tex__data_pipe_lsu_wavefronts", "l1tex__data_bank_conflicts_pipe_lsu_mem_shared"};

static int passes, passes_left;
static Image* range;

// Patched code takes a pass of its own.
int cuptiProfilerHostConfigAddMetrics(word* p) {
  passes = 1;
  for (word i = 0; i < p[4]; i++) {
    const char* name = ((char**) p[3])[i];
    if (strstr(name, "bogus") || !strchr(name, '.')) return 17;
    if (strstr(name, "sass")) passes = 2;
  }
  return 0;
}

int cuptiGetVersion(int* version) { *version = fault("old-cupti") ? 22 : fault("newer-cupti") ? 130200 : 130001; return 0; }
int cuptiGetResultString(int, const char** text) { *text = "STAND_IN_ERROR"; return 0; }
int cuptiProfilerInitialize(void) { if (fault("crash")) abort(); return fault("newer-cupti") ? 999 : 0; }
int cuptiDeviceGetChipName(word* p) { p[3] = (word) "GH100"; return 0; }
int cuptiProfilerHostInitialize(word* p) { p[5] = 1; return 0; }
int cuptiProfilerHostDeinitialize(void) { return 0; }
int cuptiProfilerHostGetBaseMetrics(word* p) { p[4] = (word) counters, p[5] = sizeof counters / sizeof *counters - 2 * !fault("bank-conflicts"); return 0; }
int cuptiProfilerHostGetConfigImageSize(word* p) { p[3] = 8; return 0; }
int cuptiProfilerHostGetConfigImage(void) { return 0; }
int cuptiProfilerHostGetNumOfPasses(word* p) { p[4] = passes; return 0; }
int cuptiPmSamplingEnable(word* p) { p[3] = (word) &gpus[p[2]]; return fault("no-permission") && !getenv("STAND_IN_ROOT") ? 35 : 0; }
int cuptiPmSamplingStop(void) { return 0; }
int cuptiPmSamplingGetCounterDataSize(word* p) { p[6] = sizeof(Image) + (uint32_t) p[5] * sizeof(Sample); return 0; }
int cuptiPmSamplingCounterDataGetSampleInfo(word* p) { p[7] = ((Image*) p[3])->samples[p[5]].end; return 0; }
int cuptiPmSamplingGetCounterDataInfo(word* p) { p[5] = ((Image*) p[2])->complete; return 0; }

int cuptiProfilerDeviceSupported(int* p) {
  for (int i = 5; i < 12; i++) p[i] = 3;
  if (fault("vgpu")) p[5] = p[8] = 1;
  if (fault("vgpu-disabled")) p[5] = 1, p[8] = 2;
  if (fault("wsl")) p[5] = p[11] = 1;
  return 0;
}

// With "exclusive", a lock on the working folder lets only one sampler of all processes have the counters.
static int holder = -1;

int cuptiPmSamplingSetConfig(void) {
  static int calls;
  if (fault("exclusive") && flock(holder = open(".", O_RDONLY | O_CLOEXEC), LOCK_EX | LOCK_NB)) return 26;
  return fault("held") || (fault("held-later") && calls++) ? 26 : 0;
}

int cuptiPmSamplingDisable(void) {
  if (holder >= 0) close(holder);
  holder = -1;
  return 0;
}

int cuptiPmSamplingStart(word* p) {
  Gpu* gpu = (Gpu*) p[2];
  gpu->next = now() / INTERVAL, gpu->first = 1, gpu->half = 0;
  return 0;
}

int cuptiPmSamplingCounterDataImageInitialize(word* p) {
  *(Image*) p[4] = (Image){.capacity = (p[3] - sizeof(Image)) / sizeof(Sample)};
  return 0;
}

// Once, well into the first iteration.
static int strikes(const char* name, Gpu* gpu) { return fault(name) && gpu->board->launches > 100 && !machine->has_failed++; }

int cuptiPmSamplingDecodeData(word* p) {
  static int64_t untimed_before[GPUS];
  Gpu* gpu = (Gpu*) p[2];
  Image* image = (Image*) p[3];
  if (strikes("overflow", gpu)) return 8;
  if (strikes("crash-later", gpu)) abort();
  if (strikes("hang-later", gpu)) for (;;) pause();
  if (strikes("stop-later", gpu)) raise(SIGSTOP);
  lock();
  int64_t under_way = now() / INTERVAL;
  for (; gpu->next < under_way && image->complete < image->capacity; gpu->next++) {
    Sample s = *sample(gpu, gpu->next);
    // The image was cleared with half of this sample in it.
    if (gpu->half && !image->half) s = (Sample){0};
    if (is_endless(gpu)) s.busy = INTERVAL;
    if (gpu->first) s.busy = s.dispatches = s.blocks = s.warps = 1e9;
    s.end = gpu->next < untimed_before[gpu - gpus] ? 0 : (gpu->next + 1) * INTERVAL;
    image->samples[image->complete++] = s;
    gpu->half = image->half = gpu->first = 0;
  }
  int full = image->complete == image->capacity;
  if (full) untimed_before[gpu - gpus] = under_way;
  if (full && strikes("skipped", gpu)) gpu->next += 3;
  // Like a chip with a heartbeat, the device always has a sample under way.
  if (!full && gpu->next == under_way) gpu->half = image->half = 1;
  unlock();
  p[5] = full ? 1 : 2;
  return 0;
}

int cuptiProfilerHostEvaluateToGpuValues(word* p) {
  Image* image = (Image*) p[3];
  Sample* s = &image->samples[p[5]];
  double values[] = {INTERVAL, s->busy, s->dispatches, 1.5 * INTERVAL, s->blocks, s->warps, 100 * s->warps, s->switches, 950 * s->busy, 900 * s->busy};
  for (word i = 0; i < p[7]; i++)
    for (size_t c = 0; c < sizeof values / sizeof *values; c++)
      if (strstr(((char**) p[6])[i], counters[c])) {
        double value = strstr(((char**) p[6])[i], "peak") ? 1000.0 * INTERVAL : values[c];
        ((double*) p[8])[i] = p[5] < (word) image->complete ? value : NAN;
      }
  for (word i = 0; image == range && i < p[7]; i++) {
    const char* name = ((char**) p[6])[i];
    ((double*) p[8])[i] = strstr(name, "ctas_launched") ? s->blocks : strstr(name, "warps_launched") ? s->warps
        : strstr(name, "sass_inst_executed") ? 100 * (s->warps - gpus[0].graph_warps)  // A graph's kernels are not patched.
        : !strcmp(name, "sm__inst_executed.sum") ? 100 * s->warps * !is_unseen() : 0;
  }
  return 0;
}

// ---- CUPTI's range profiler, which sees this process alone.

static int range_profilers;

int cuptiRangeProfilerEnable(word* p) { p[3] = (word) &gpus[p[2] - 1]; return fault("no-permission") ? 35 : range_profilers++ ? 7 : 0; }
int cuptiRangeProfilerDisable(void) { range_profilers--; return 0; }
int cuptiRangeProfilerGetCounterDataSize(word* p) { p[7] = sizeof(Image) + sizeof(Sample); return 0; }
int cuptiRangeProfilerCounterDataImageInitialize(word* p) { range = (Image*) p[4]; return 0; }
int cuptiRangeProfilerSetConfig(void) { static int calls; passes_left = passes; return fault("held-once") && !calls++ ? 26 : 0; }
int cuptiRangeProfilerStart(void) { return 0; }
int cuptiRangeProfilerPushRange(word* p) { ((Gpu*) p[2])->blocks = ((Gpu*) p[2])->warps = ((Gpu*) p[2])->graph_warps = 0; return 0; }
int cuptiRangeProfilerPopRange(word* p) { range->samples[0] = (Sample){.blocks = ((Gpu*) p[2])->blocks, .warps = ((Gpu*) p[2])->warps}; return 0; }
int cuptiRangeProfilerStop(word* p) { p[5] = --passes_left == 0; return 0; }
int cuptiRangeProfilerDecodeData(void) { return 0; }
