// The SoC as a program sees it. The rules define TOP_PQC_CONFIG_<NAME>, which picks OTBN's sizes.

#ifndef HW_TOP_PQC_SW_TOP_PQC_H_
#define HW_TOP_PQC_SW_TOP_PQC_H_

#include "hw/top_pqc/data/top_pqc_regs.h"
#include "hw/top_pqc/sw/otbn_memories.h"

#define TOP_PQC_KMAC_BASE_ADDR TOP_PQC_KMAC_REG_OFFSET
#define TOP_PQC_OTBN_BASE_ADDR TOP_PQC_OTBN_REG_OFFSET

// Ibex's fast interrupts, by their bits in mie and mip.
#define TOP_PQC_IRQ_OTBN_DONE 16
#define TOP_PQC_IRQ_KMAC_DONE 17
#define TOP_PQC_IRQ_KMAC_FIFO_EMPTY 18
#define TOP_PQC_IRQ_KMAC_ERR 19

#endif  // HW_TOP_PQC_SW_TOP_PQC_H_
