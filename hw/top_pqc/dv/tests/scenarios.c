// Does what soc_test.py names in `scenario`.

#include "hw/top_pqc/dv/tests/add_app.h"
#include "sw/device/lib/runtime/host.h"
#include "sw/device/lib/runtime/ibex.h"
#include "sw/device/lib/runtime/memory.h"

char scenario[16];
uint32_t argument;
uint32_t buffer[256];

#define IS(name) (memcmp(scenario, name, sizeof name) == 0)

__attribute__((noinline)) void spin(void) {
  for (;;) __asm__ volatile("");
}

__attribute__((noinline)) void recurse(volatile char* outer) {
  volatile char frame[256];
  frame[0] = *outer;
  if (frame[0]) recurse(frame);
  *outer = frame[0];
}

static uint32_t run_app(void) {
  load_add_app();
  DMEM(operand) = argument;
  OTBN(CMD) = OTBN_CMD_EXECUTE;
  while (OTBN(STATUS) != OTBN_STATUS_IDLE && OTBN(STATUS) != OTBN_STATUS_LOCKED) {
  }
  return OTBN(ERR_BITS);
}

static uint32_t time_copy(volatile uint32_t* to, const volatile uint32_t* from) {
  const uint32_t start = ibex_mcycle_read();
#pragma clang loop unroll(full)
  for (int i = 0; i < 100; ++i) to[i] = from[i];
  return ibex_mcycle_read() - start;
}

int main(void) {
  if (IS("return")) return argument;
  if (IS("print")) host_printf("%s %c %d %u %x 100%%\n", "text", 'c', INT32_MIN, ~0u, 0xc0deu);
  if (IS("check")) CHECK(argument == 1);
  if (IS("load")) return WORD(argument);
  if (IS("store")) WORD(argument) = 1;
  if (IS("jump")) ((void (*)(void))argument)();
  if (IS("illegal")) __asm__ volatile("unimp");
  if (IS("overflow")) recurse(scenario);
  if (IS("spin")) spin();
  if (IS("sleep")) wait_for_interrupt();
  if (IS("run_app")) return run_app();
  if (IS("interrupt")) {
    OTBN(INTR_ENABLE) = OTBN(INTR_TEST) = 1;
    irq_line_ctrl(TOP_PQC_IRQ_OTBN_DONE, true);
    irq_global_ctrl(true);
  }
  if (IS("copy")) {
    buffer[100] = time_copy(&OTBN(DMEM), buffer);
    buffer[101] = time_copy(buffer + 128, &OTBN(DMEM));
  }
  while (IS("double")) {
    host_yield();
    argument *= 2;
  }
  while (IS("memory")) {
    host_yield();
    uint8_t* bytes = (uint8_t*)buffer;
    const uint8_t to = argument, from = argument >> 8, size = argument >> 16;
    argument = memcmp(bytes + to, bytes + from, size);
    memmove(bytes + to, bytes + from, size);
    memset(bytes + 512 + to, from, size);
  }
  return 0;
}
