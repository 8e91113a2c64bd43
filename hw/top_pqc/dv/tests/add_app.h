// Drives add.s through the registers alone, so that these tests do not depend on the driver.

#pragma once

#include <stdint.h>

#include "hw/ip/otbn/data/otbn_regs.h"
#include "hw/top_pqc/sw/top_pqc.h"

#define WORD(address) (*(volatile uint32_t*)(address))
#define OTBN(name) WORD(TOP_PQC_OTBN_BASE_ADDR + OTBN_##name##_REG_OFFSET)
#define DMEM(symbol) (&OTBN(DMEM))[(uintptr_t)_otbn_remote_app_add_##symbol / 4]

extern const uint32_t _otbn_local_app_add__imem_start[], _otbn_local_app_add__imem_end[],
    _otbn_local_app_add__dmem_data_start[], _otbn_local_app_add__dmem_data_end[],
    _otbn_local_app_add_addend[];
extern const char _otbn_remote_app_add__checksum[], _otbn_remote_app_add_operand[],
    _otbn_remote_app_add_sum[];

static inline void copy(volatile uint32_t* to, const uint32_t* from, const uint32_t* end) {
  while (from != end) *to++ = *from++;
}

static inline void load_add_app(void) {
  copy(&OTBN(IMEM), _otbn_local_app_add__imem_start, _otbn_local_app_add__imem_end);
  copy(&OTBN(DMEM), _otbn_local_app_add__dmem_data_start, _otbn_local_app_add__dmem_data_end);
}
