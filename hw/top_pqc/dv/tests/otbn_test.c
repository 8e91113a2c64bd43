// Loads an embedded app, runs it, and takes its interrupt.

#include "hw/top_pqc/dv/tests/add_app.h"
#include "sw/device/lib/runtime/host.h"
#include "sw/device/lib/runtime/ibex.h"

static volatile uint32_t taken;

void irq_handler(uint32_t irq) {
  taken = irq;
  OTBN(INTR_STATE) = 1;
}

int main(void) {
  CHECK(OTBN(STATUS) == OTBN_STATUS_IDLE);
  load_add_app();
  CHECK(OTBN(LOAD_CHECKSUM) == (uintptr_t)_otbn_remote_app_add__checksum);
  CHECK(*_otbn_local_app_add_addend == EXPECTED_ADDEND);

  DMEM(operand) = 0;
  OTBN(INTR_ENABLE) = 1;
  irq_line_ctrl(TOP_PQC_IRQ_OTBN_DONE, true);
  OTBN(CMD) = OTBN_CMD_EXECUTE;
  wait_for_interrupt();
  CHECK(!taken && OTBN(STATUS) == OTBN_STATUS_IDLE);
  irq_global_ctrl(true);
  CHECK(taken == TOP_PQC_IRQ_OTBN_DONE);
  CHECK(OTBN(ERR_BITS) == 0 && DMEM(sum) == EXPECTED_ADDEND);

  volatile uint32_t* last = &OTBN(DMEM) + OTBN_DMEM_SIZE_BYTES / 4 - 1;
  *last = 0x12345678;
  CHECK(*last == 0x12345678);
  return 0;
}
