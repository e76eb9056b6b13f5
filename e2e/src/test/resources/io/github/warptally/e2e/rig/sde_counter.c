// Gives a real PAPI an event whose count is known exactly, through its component for software-defined events.
#include <sde_lib.h>

static long long steps;

void step(void) { steps += 7; }

__attribute__((constructor)) static void offer(void) {
  papi_sde_register_counter(papi_sde_init("test"), "steps", PAPI_SDE_RO | PAPI_SDE_DELTA, PAPI_SDE_long_long, &steps);
}
