#include "hw/ip/otbn/data/otbn_regs.h"
#include "sw/device/lib/crypto/drivers/load_guard.h"
#include "sw/device/lib/crypto/drivers/otbn_internal.h"
#include "sw/device/lib/crypto/drivers/words.h"

#define REG(name) (*ibex_mmio(TOP_PQC_OTBN_BASE_ADDR + OTBN_##name##_REG_OFFSET))

enum { kDone = 1 << OTBN_INTR_STATE_DONE_BIT };

// The app in OTBN; none if `imem_start` is null. Between the driver's calls LOAD_CHECKSUM holds its
// checksum, so another value shows that someone else has written to a memory.
static otbn_app_t loaded;

// Whether the next `done` is the end of a command that this driver gave.
static volatile bool awaiting_done;

static bool disturbed;

static void forget_app(void) { loaded.imem_start = NULL; }

static volatile uint32_t* imem(void) {
  return ibex_mmio(TOP_PQC_OTBN_BASE_ADDR + OTBN_IMEM_REG_OFFSET);
}

static bool fits(size_t num_words, uint32_t address, size_t window_bytes) {
  return address % 4 == 0 && address <= window_bytes && num_words <= (window_bytes - address) / 4;
}

static status_t check_idle(void) {
  uint32_t status;
  do {
    status = REG(STATUS);
  } while (status == OTBN_STATUS_BUSY_SEC_WIPE_INT);
  if (status == OTBN_STATUS_IDLE) {
    return OTCRYPTO_OK;
  }
  return status == OTBN_STATUS_LOCKED ? OTCRYPTO_FATAL_ERR : OTCRYPTO_ASYNC_INCOMPLETE;
}

static status_t check_access(size_t num_words, otbn_addr_t address) {
  return fits(num_words, address, OTBN_DMEM_SIZE_BYTES) ? check_idle() : OTCRYPTO_BAD_ARGS;
}

static void notice_foreign_writes(void) {
  if (REG(LOAD_CHECKSUM) != loaded.checksum) {
    forget_app();
  }
}

bool otbn_app_is_loaded(const otbn_app_t* app) {
  notice_foreign_writes();
  return loaded.imem_start == app->imem_start && loaded.checksum == app->checksum;
}

status_t otbn_load_app(const otbn_app_t app) {
  size_t code_words = (size_t)(app.imem_end - app.imem_start);
  size_t data_words = (size_t)(app.dmem_data_end - app.dmem_data_start);
  if (app.imem_start == NULL || code_words == 0 || !fits(code_words, 0, OTBN_IMEM_SIZE_BYTES)) {
    return OTCRYPTO_BAD_ARGS;
  }
  HARDENED_TRY(check_access(data_words, app.dmem_data_start_addr));
  otbn_acknowledge_interrupt();
  if (otbn_app_is_loaded(&app)) {
    return OTCRYPTO_OK;
  }

  HARDENED_TRY(otbn_imem_sec_wipe());
  HARDENED_TRY(otbn_dmem_sec_wipe());
  REG(LOAD_CHECKSUM) = 0;
  words_copy(imem(), app.imem_start, code_words);
  words_copy(otbn_dmem_window(app.dmem_data_start_addr), app.dmem_data_start, data_words);
  HARDENED_TRY(check_idle());
  if (REG(LOAD_CHECKSUM) != app.checksum) {
    return OTCRYPTO_FATAL_ERR;
  }
  loaded = app;
  return OTCRYPTO_OK;
}

bool otbn_take_disturbance(void) {
  bool was_disturbed = disturbed;
  disturbed = false;
  return was_disturbed;
}

static status_t begin_write(size_t num_words, otbn_addr_t dest) {
  HARDENED_TRY(check_access(num_words, dest));
  disturbed = true;
  notice_foreign_writes();
  size_t data_bytes = 4 * (size_t)(loaded.dmem_data_end - loaded.dmem_data_start);
  if (dest < loaded.dmem_data_start_addr + data_bytes &&
      dest + 4 * num_words > loaded.dmem_data_start_addr) {
    forget_app();
  }
  return OTCRYPTO_OK;
}

// This also keeps the CRC of a secret out of the register.
void otbn_dmem_window_close(void) { REG(LOAD_CHECKSUM) = loaded.checksum; }

static status_t end_write(void) {
  otbn_dmem_window_close();
  return check_idle();
}

status_t otbn_dmem_write(size_t num_words, const uint32_t* src, otbn_addr_t dest) {
  if (src == NULL && num_words != 0) {
    return OTCRYPTO_BAD_ARGS;
  }
  HARDENED_TRY(begin_write(num_words, dest));
  words_copy_secret(otbn_dmem_window(dest), src, num_words);
  return end_write();
}

status_t otbn_dmem_set(size_t num_words, const uint32_t src, otbn_addr_t dest) {
  HARDENED_TRY(begin_write(num_words, dest));
  words_fill(otbn_dmem_window(dest), src, num_words);
  return end_write();
}

status_t otbn_dmem_read(size_t num_words, otbn_addr_t src, uint32_t* dest) {
  if (dest == NULL && num_words != 0) {
    return OTCRYPTO_BAD_ARGS;
  }
  HARDENED_TRY(check_access(num_words, src));
  load_guard_begin();
  words_copy(dest, otbn_dmem_window(src), num_words);
  HARDENED_TRY(load_guard_end());
  return check_idle();  // If OTBN has locked meanwhile, the rest was zeros.
}

static void command(uint32_t code) {
  otbn_acknowledge_interrupt();
  awaiting_done = true;
  REG(CMD) = code;
}

status_t otbn_execute(void) {
  HARDENED_TRY(check_idle());
  disturbed = true;
  command(OTBN_CMD_EXECUTE);
  return OTCRYPTO_OK;
}

bool otbn_keep_waiting(void) {
  if (REG(INTR_ENABLE) & kDone) {
    // If the handler ran between the look and the sleep, nothing would end the sleep.
    uint32_t held = ibex_interrupts_hold();
    if (REG(STATUS) == OTBN_STATUS_BUSY_EXECUTE) {
      ibex_sleep();
    }
    ibex_interrupts_restore(held);
  }
  uint32_t status = REG(STATUS);
  return status != OTBN_STATUS_IDLE && status != OTBN_STATUS_LOCKED;
}

static status_t wait_until_idle(void) {
  while (otbn_keep_waiting()) {
  }
  otbn_acknowledge_interrupt();
  awaiting_done = false;  // A handler may have cleared `done` without the driver.
  return check_idle();
}

status_t otbn_busy_wait_for_done(void) {
  HARDENED_TRY(wait_until_idle());
  if (otbn_err_bits_get() != 0) {
    forget_app();
    return OTCRYPTO_RECOV_ERR;
  }
  return OTCRYPTO_OK;
}

// Touching a memory during a run is a fatal error.
void otbn_abort(void) { *imem() = 0; }

void otbn_set_interrupt_enable(bool enable) { REG(INTR_ENABLE) = enable ? kDone : 0; }

// Every `done` passes through here before the app is trusted again. A stranger's may be a wipe.
void otbn_acknowledge_interrupt(void) {
  uint32_t held = ibex_interrupts_hold();
  if (REG(INTR_STATE) & kDone) {
    if (!awaiting_done || otbn_err_bits_get() != 0) {
      forget_app();
    }
    awaiting_done = false;
    REG(INTR_STATE) = kDone;
  }
  ibex_interrupts_restore(held);
}

bool otbn_interrupt_mute(void) {
  bool was_enabled = REG(INTR_ENABLE) & kDone;
  otbn_set_interrupt_enable(false);
  return was_enabled;
}

uint32_t otbn_err_bits_get(void) { return REG(ERR_BITS); }

uint32_t otbn_instruction_count_get(void) { return REG(INSN_CNT); }

static status_t wipe(uint32_t code) {
  HARDENED_TRY(check_idle());
  forget_app();
  bool interrupt_was_enabled = otbn_interrupt_mute();
  command(code);
  status_t status = wait_until_idle();
  otbn_set_interrupt_enable(interrupt_was_enabled);
  return status;
}

status_t otbn_imem_sec_wipe(void) { return wipe(OTBN_CMD_SEC_WIPE_IMEM); }

status_t otbn_dmem_sec_wipe(void) { return wipe(OTBN_CMD_SEC_WIPE_DMEM); }

status_t otbn_set_ctrl_software_errs_fatal(bool enable) {
  HARDENED_TRY(check_idle());
  REG(CTRL) = (uint32_t)enable << OTBN_CTRL_SOFTWARE_ERRS_FATAL_BIT;
  return OTCRYPTO_OK;
}
