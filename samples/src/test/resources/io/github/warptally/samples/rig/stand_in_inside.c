// The stand-in's tracing and PC sampling. It is a part of stand_in.c, and proves as little about hardware.

static void (*lend)(char**, word*, word*), (*take_back)(word, int, char*, word, word), (*on_module)(word, int, int, word*);
static char* buffer;
static word buffer_size, buffer_used, dropped;

typedef struct {
  int kind;
  short flags, registers;
  word unused, start, end, completed;
  int device, context, stream, grid[3], block[3], shared, more[6];
  const char* name;
  word rest[12];
} Kernel;

int cuptiActivityRegisterCallbacks(void* request, void* complete) { lend = request, take_back = complete; return 0; }
int cuptiActivityEnable(void) { return 0; }
int cuptiActivityGetNumDroppedRecords(word, int, word* count) { *count = dropped, dropped = 0; return 0; }

int cuptiActivityGetNextRecord(char* records, word used, char** record) {
  *record = *record ? *record + sizeof(Kernel) : records;
  return *record < records + used ? 0 : 12;
}

int cuptiActivityFlushAll(void) {
  if (buffer) take_back(0, 0, buffer, buffer_size, buffer_used);
  buffer = NULL, buffer_used = 0;
  return 0;
}

static void trace(const char* name, int blocks, int threads, int64_t start) {
  static pthread_mutex_t tracing = PTHREAD_MUTEX_INITIALIZER;
  if (!lend || fault("opencl")) return;
  pthread_mutex_lock(&tracing);
  word most;
  if (buffer_used + sizeof(Kernel) > buffer_size) cuptiActivityFlushAll();
  if (!buffer) lend(&buffer, &buffer_size, &most);
  *(Kernel*) (buffer + buffer_used) = (Kernel){.kind = 10, .registers = 64, .start = start, .end = start + blocks * BLOCK_NANOS,
      .grid = {blocks, 1, 1}, .block = {threads, 1, 1}, .name = name};
  buffer_used += sizeof(Kernel), dropped += fault("dropped");
  pthread_mutex_unlock(&tracing);
}

int cuptiSubscribe(word*, void* callback) { on_module = callback; return 0; }
int cuptiEnableCallback(void) { return 0; }
int cuptiGetCubinCrc(word* p) { p[3] = 7; return 0; }
int cuFuncGetAttribute(int* bytes) { *bytes = 48; return 0; }

int cuModuleLoadData(word* module) {
  static char code[8];
  word loaded[] = {0, sizeof code, (word) code}, resource[] = {0, 0, (word) loaded};
  if (on_module) on_module(0, 0, 0, resource);
  // Like a benchmark that launches through OpenCL, it maps that driver.
  if (fault("opencl")) dlopen("libnvidia-opencl.so.1", RTLD_NOW);
  *module = 1;
  return 0;
}

// Each line has four instructions.
int cuptiGetSassToSourceCorrelation(word* p) {
  p[4] = 1 + p[5] / 64, p[6] = (word) strdup("stand_in.cu"), p[7] = (word) strdup("");
  return fault("no-lineinfo");
}

static const char* reasons[] = {"long_scoreboard", "long_scoreboard_not_issued", "barrier"};

int cuptiPCSamplingEnable(void) { return 0; }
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
  data[3] = fault("dropped"), data[4] = 3, data[5] = 0;
  return 0;
}
