// The stand-in's tracing and PC sampling. It is a part of stand_in.c, and proves as little about hardware.

static void (*lend)(char**, word*, word*), (*take_back)(word, int, char*, word, word), (*on_module)(word, int, int, word*);
static char* buffer;
static word buffer_size, buffer_used, dropped;

enum { COPY = 1, KERNEL = 10, MARKER = 12, PEER_COPY = 22, SYNCHRONISATION = 38, PAGEABLE = 1 };
static int enabled[128];

typedef union {
  struct {
    int kind;
    short flags, registers;
    word unused, start, end, completed;
    int device, context, stream, grid[3], block[3], shared, more[6];
    const char* name;
    word queue[3];
    char launch_type, has_carveout, carveout, padding;
    int shared_executed;
    word rest[8];
  };
  struct { int kind; char direction, source; word bytes, start, end; } copy;
  struct { int kind, flags; word time; int id, object[5]; const char* name; } marker;
} Record;

int cuptiActivityRegisterCallbacks(void* request, void* complete) { lend = request, take_back = complete; return 0; }
int cuptiActivityEnable(int kind) { enabled[kind] = 1; return 0; }
int cuptiActivityDisable(int kind) { enabled[kind] = 0; return 0; }
int cuptiActivityGetNumDroppedRecords(word, int, word* count) { *count = dropped, dropped = 0; return 0; }

int cuptiActivityGetNextRecord(char* records, word used, char** record) {
  *record = *record ? *record + sizeof(Record) : records;
  return *record >= records + used ? 12 : ((Record*) *record)->kind ? 0 : 21;
}

int cuptiActivityFlushAll(void) {
  if (buffer) take_back(0, 0, buffer, buffer_size, buffer_used);
  buffer = NULL, buffer_used = 0;
  return 0;
}

static void put(Record record) {
  word most;
  if (record.kind && !enabled[record.kind]) return;
  if (buffer_used + sizeof record > buffer_size) cuptiActivityFlushAll();
  if (!buffer) lend(&buffer, &buffer_size, &most);
  *(Record*) (buffer + buffer_used) = record;
  buffer_used += sizeof record;
}

// An upload without times, copies on the host, on the device and to a peer, and a range whose end comes first.
static void put_rarities(int64_t start) {
  static int id;
  put((Record){.copy = {COPY, 1, PAGEABLE, 1}});
  put((Record){.copy = {COPY, 9, 0, 20, start, start + 1}});
  put((Record){.copy = {COPY, 8, 0, 300, start, start + 1}});
  put((Record){.copy = {PEER_COPY, 10, 0, 4000, start, start + 1}});
  put((Record){.marker = {MARKER, 4, start + 500, ++id}});
  put((Record){.marker = {MARKER, 2, fault("untimed-range") ? 0 : start, id, .name = "handed over"}});
}

// Vulkan's loader unmaps it when the benchmark's teardown destroys the instance.
static void* vulkan_driver;

// The work is taken to be launched through another API than CUDA.
static int is_unseen(void) { return fault("opencl") || fault("vulkan"); }

static pthread_mutex_t tracing = PTHREAD_MUTEX_INITIALIZER;

static void trace(const char* name, int blocks, int threads, int64_t start) {
  if (!lend || is_unseen()) return;
  pthread_mutex_lock(&tracing);
  int rare = fault("rarities");
  put((Record){.kind = KERNEL, .registers = 64, .start = start, .end = start + blocks * BLOCK_NANOS, .grid = {blocks, 1, 1},
      .block = {threads, 1, 1}, .shared = rare * 16384, .name = name, .has_carveout = rare, .shared_executed = 32768});
  if (rare || fault("untimed-range")) put_rarities(start);
  if (fault("incomplete")) put((Record){0});
  dropped += fault("dropped");
  pthread_mutex_unlock(&tracing);
}

static void trace_other(Record record) {
  if (!lend) return;
  pthread_mutex_lock(&tracing);
  put(record);
  pthread_mutex_unlock(&tracing);
}

int cuptiSubscribe(word*, void* callback) { on_module = callback; return 0; }
int cuptiEnableCallback(void) { return 0; }

// Among the rarities, no two modules have the same code.
int cuptiGetCubinCrc(word* p) { static _Atomic int seen; p[3] = 7 + fault("rarities") * seen++; return 0; }
int cuFuncGetAttribute(int* bytes) { static int asked; *bytes = 48 + fault("rarities") * asked++; return 0; }

static int loaded_any, enabled_late;

static void announce(word context) {
  if (on_module) on_module(0, 0, 1, &context);
}

int cuModuleLoadData(word* module) {
  static char code[8];
  word loaded[] = {0, sizeof code, (word) code}, resource[] = {0, 0, (word) loaded};
  if (on_module) on_module(0, 0, 6, resource);
  loaded_any = 1;
  // Like a benchmark that launches through another API, it maps that driver.
  if (fault("opencl")) dlopen("libnvidia-opencl.so.1", RTLD_NOW);
  if (fault("vulkan") && !vulkan_driver) vulkan_driver = dlopen("libnvidia-glcore.so.999.1", RTLD_NOW);
  *module = 1;
  return 0;
}

// Each line has four instructions.
int cuptiGetSassToSourceCorrelation(word* p) {
  p[4] = 1 + p[5] / 64, p[6] = (word) strdup("stand_in.cu"), p[7] = (word) strdup("");
  return fault("no-lineinfo");
}

static const char* reasons[] = {"long_scoreboard", "long_scoreboard_not_issued", "barrier"};

int cuptiPCSamplingEnable(void) { enabled_late = loaded_any; return 0; }
int cuptiPCSamplingSetConfigurationAttribute(void) { return 0; }
int cuptiPCSamplingStart(void) { return 0; }
int cuptiPCSamplingStop(void) { return 0; }
int cuptiPCSamplingGetNumStallReasons(word* p) { *(word*) p[3] = 3; return 0; }

int cuptiPCSamplingGetStallReasons(word* p) {
  for (int i = 0; i < 3; i++) ((int*) p[4])[i] = i, sprintf(((char**) p[5])[i], "smsp__pcsamp_warps_issue_stalled_%s", reasons[i]);
  return 0;
}

// Two instructions of line 2 wait for memory, and the first of line 4 is reached by a barrier in line 3.
int cuptiPCSamplingGetData(word* p) {
  word *data = (word*) p[3], (*places)[8] = (void*) data[7], offsets[] = {64, 80, 192};
  unsigned stalls[][2][2] = {{{0, 50}, {1, 50}}, {{0, 25}, {1, 20}}, {{2, 25}, {1, 0}}};
  for (int i = 0; i < 3; i++) {
    places[i][1] = 7, places[i][2] = offsets[i], places[i][4] = (word) "_Z4stepPf", places[i][5] = 2;
    memcpy((void*) places[i][6], stalls[i], sizeof stalls[i]);
  }
  data[3] = fault("dropped"), data[4] = enabled_late || is_unseen() ? 0 : 3, data[5] = 0, data[8] = 2 * fault("dropped");
  return fault("incomplete") ? 8 : 0;
}
