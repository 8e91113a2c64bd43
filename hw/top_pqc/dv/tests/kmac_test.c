// SHA3-256 of "abc", FIPS 202's example, through KMAC's registers and interrupt.

#include "hw/ip/kmac/data/kmac_regs.h"
#include "hw/top_pqc/sw/top_pqc.h"
#include "sw/device/lib/runtime/host.h"
#include "sw/device/lib/runtime/ibex.h"

#define KMAC(name) ((volatile uint32_t*)(TOP_PQC_KMAC_BASE_ADDR + KMAC_##name##_REG_OFFSET))

int main(void) {
  for (int i = 0; i < 2; ++i) *KMAC(CFG_SHADOWED) = 2 << KMAC_CFG_SHADOWED_KSTRENGTH_OFFSET;
  *KMAC(INTR_ENABLE) = 1;
  irq_line_ctrl(TOP_PQC_IRQ_KMAC_DONE, true);
  *KMAC(CMD) = KMAC_CMD_START;
  for (char c = 'a'; c <= 'c'; ++c) *(volatile char*)KMAC(MSG_FIFO) = c;
  *KMAC(CMD) = KMAC_CMD_PROCESS;
  wait_for_interrupt();
  CHECK((KMAC(STATE_SHARE0)[0] ^ KMAC(STATE_SHARE1)[0]) == 0xa75d983a);
  CHECK((KMAC(STATE_SHARE0)[7] ^ KMAC(STATE_SHARE1)[7]) == 0x32154311);
  return 0;
}
