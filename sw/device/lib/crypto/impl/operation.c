#include "sw/device/lib/crypto/impl/operation.h"

#include "sw/device/lib/crypto/drivers/kmac_internal.h"
#include "sw/device/lib/crypto/drivers/load_guard.h"
#include "sw/device/lib/crypto/drivers/otbn_internal.h"
#include "sw/device/lib/crypto/drivers/words.h"
#include "sw/device/lib/crypto/impl/arguments.h"
#include "sw/device/lib/crypto/impl/integrity.h"

enum {
  kSeedWords = kAppSeedBytes / 4,
  kMemoWords = kOtcryptoPqcHwBackedKeyblobBytes / 4,
  kMaxOutputs = 4,
};

typedef struct output {
  uint32_t* words;
  size_t count;
} output_t;

// Holds nothing secret.
static struct {
  /** Null unless an operation is in progress. */
  const app_t* app;
  status_t status;
  bool erasing;
  bool interrupt_was_enabled;
  size_t output_count;
  output_t outputs[kMaxOutputs];
  uint32_t memo[kMemoWords];
} current;

const otcrypto_const_byte_buf_t kSeedFromRnd = {0}, kSeedZero = {0};

bool seed_fits(const otcrypto_const_byte_buf_t* seed, const app_t* app) {
  return seed == &kSeedFromRnd || seed == &kSeedZero ||
         BUF_HOLDS(seed, (size_t)app->seed_count * kAppSeedBytes);
}

bool operation_is_ok(void) { return current.status.value == kOtcryptoStatusValueOk; }

// Whether OTBN has done all that was asked of it.
static bool otbn_is_sound(void) {
  return operation_is_ok() || current.status.value == kOtcryptoStatusValueBadArgs;
}

bool operation_note(status_t status) {
  // A fault outranks bad arguments, and a fatal one outranks all.
  if (status.value != kOtcryptoStatusValueOk &&
      (otbn_is_sound() || status.value == kOtcryptoStatusValueFatalError)) {
    current.status = status;
  }
  return operation_is_ok();
}

bool operation_require(bool condition) {
  return operation_note(condition ? OTCRYPTO_OK : OTCRYPTO_BAD_ARGS);
}

status_t operation_check_none(void) {
  return current.app == NULL ? OTCRYPTO_OK : OTCRYPTO_ASYNC_INCOMPLETE;
}

status_t operation_begin(const app_t* app) {
  HARDENED_TRY(operation_check_none());
  HARDENED_TRY(kmac_check_idle());  // Or the app would wait for ever.
  HARDENED_TRY(otbn_load_app(app->image));
  current.app = app;
  current.status = OTCRYPTO_OK;
  current.erasing = false;
  current.output_count = 0;
  return OTCRYPTO_OK;
}

void operation_write(otbn_addr_t to, const void* from, size_t num_words) {
  if (operation_is_ok()) {
    words_copy_secret(otbn_dmem_window(to), from, num_words);
  }
}

void operation_set(otbn_addr_t to, uint32_t value, size_t num_words) {
  if (operation_is_ok()) {
    words_fill(otbn_dmem_window(to), value, num_words);
  }
}

void operation_write_private_key(const otcrypto_blinded_key_t* key) {
  if (current.app->sideload) {
    operation_remember(key->keyblob);
  } else {
    operation_write(current.app->private_key, key->keyblob, key->keyblob_length / 4);
  }
}

void operation_remember(const uint32_t* words) { words_copy(current.memo, words, kMemoWords); }

bool operation_remembers(const uint32_t* words) {
  return words_equal(current.memo, words, kMemoWords);
}

static status_t execute(app_mode_t mode) {
  *otbn_dmem_window(current.app->mode) = mode;
  otbn_dmem_window_close();
  if (*otbn_dmem_window(current.app->mode) != mode) {
    return OTCRYPTO_FATAL_ERR;  // Or a key could come from the zeros of erased seeds.
  }
  status_t status = otbn_execute();
  otbn_take_disturbance();
  return status;
}

void operation_launch(const otcrypto_const_byte_buf_t* seed) {
  const app_t* app = current.app;
  bool drawn = seed == &kSeedFromRnd;
  for (size_t i = 0; seed != NULL && !drawn && i < app->seed_count; ++i) {
    if (seed == &kSeedZero) {
      operation_set(app->seeds[i], 0, kSeedWords);
    } else {
      operation_write(app->seeds[i], seed->data + i * kAppSeedBytes, kSeedWords);
    }
  }
  if (operation_is_ok()) {
    operation_note(execute(drawn ? kAppModeRandom : kAppModeRun));
  }
}

static status_t wait_for_app(void) {
  while (otbn_keep_waiting()) {
    // The app would wait for ever for a locked KMAC, with its secrets in DMEM.
    if (kmac_is_locked()) {
      otbn_abort();
    }
  }
  HARDENED_TRY(otbn_busy_wait_for_done());
  if (kmac_is_locked()) {
    return OTCRYPTO_FATAL_ERR;  // The app may have read a faulty hash.
  }
  bool untouched = otbn_app_is_loaded(&current.app->image) && !otbn_take_disturbance();
  return untouched ? OTCRYPTO_OK : OTCRYPTO_RECOV_ERR;
}

void operation_wait(void) {
  const app_t* app = current.app;
  operation_note(wait_for_app());
  if (app->sideload && app->kind != kAppKeygen) {
    operation_require(operation_holds(app->key_hash, current.memo, app->set->key_hash_bytes / 4));
  }
}

status_t operation_started(bool key_is_intact) {
  if (operation_require(key_is_intact)) {
    return OTCRYPTO_OK;
  }
  operation_note(wait_for_app());
  return operation_end();
}

status_t operation_resume(const parameter_set_t* set, app_kind_t kind, const app_t** app) {
  *app = current.app;
  if (current.app == NULL || current.app->set != set || current.app->kind != kind) {
    return OTCRYPTO_BAD_ARGS;
  }
  if (kmac_is_held()) {
    return OTCRYPTO_ASYNC_INCOMPLETE;  // The app may be waiting for the caller's own hash.
  }
  operation_wait();
  return OTCRYPTO_OK;
}

static void read_dmem(uint32_t* to, otbn_addr_t from, size_t num_words) {
  load_guard_begin();
  words_copy(to, otbn_dmem_window(from), num_words);
  operation_note(load_guard_end());
}

hardened_bool_t operation_verdict(void) {
  uint32_t verdict = kHardenedBoolFalse;
  if (operation_is_ok()) {
    read_dmem(&verdict, current.app->verdict, 1);
  }
  if (!operation_is_ok()) {
    return kHardenedBoolFalse;
  }
  if (verdict != kHardenedBoolTrue && verdict != kHardenedBoolFalse) {
    operation_note(OTCRYPTO_FATAL_ERR);
    return kHardenedBoolFalse;
  }
  return (hardened_bool_t)verdict;
}

static bool claim_output(uint32_t* to, size_t num_words) {
  if (operation_is_ok()) {
    current.outputs[current.output_count++] = (output_t){to, num_words};
  }
  return operation_is_ok();
}

void operation_read(uint32_t* to, otbn_addr_t from, size_t num_words) {
  if (claim_output(to, num_words)) {
    read_dmem(to, from, num_words);
  }
}

void operation_read_public_key(otcrypto_unblinded_key_t* key) {
  if (claim_output(&key->checksum, 1)) {
    operation_read(key->key, current.app->public_key, key->key_length / 4);
  }
}

void operation_read_private_key(otcrypto_blinded_key_t* key) {
  const app_t* app = current.app;
  if (!claim_output(key->keyblob, key->keyblob_length / 4) || !claim_output(&key->checksum, 1)) {
    return;
  }
  if (app->sideload) {
    words_fill(key->keyblob, 0, key->keyblob_length / 4);
    read_dmem(key->keyblob, app->key_hash, app->set->key_hash_bytes / 4);
    key->checksum = otcrypto_integrity_blinded_checksum(key);
  } else {
    load_guard_begin();
    private_key_fill(key, otbn_dmem_window(app->private_key));
    operation_note(load_guard_end());
  }
}

bool operation_holds(otbn_addr_t address, const uint32_t* words, size_t num_words) {
  load_guard_begin();
  bool equal = operation_is_ok() && words_equal(otbn_dmem_window(address), words, num_words);
  return operation_note(load_guard_end()) && equal;
}

bool operation_start_erasing(void) {
  if (!current.erasing) {
    current.erasing = true;
    current.interrupt_was_enabled = otbn_interrupt_mute();
    if (otbn_is_sound()) {
      operation_note(execute(kAppModeErase));
    }
  }
  return operation_is_ok();
}

status_t operation_end(void) {
  operation_start_erasing();
  operation_note(otbn_busy_wait_for_done());
  if (!otbn_is_sound()) {
    operation_note(otbn_dmem_sec_wipe());  // A locked OTBN has done so itself.
  }
  otbn_set_interrupt_enable(current.interrupt_was_enabled);
  for (size_t i = 0; !operation_is_ok() && i < current.output_count; ++i) {
    words_fill(current.outputs[i].words, 0, current.outputs[i].count);
  }
  current.app = NULL;
  return current.status;
}

status_t operation_end_with(hardened_bool_t verdict, hardened_bool_t* result) {
  HARDENED_TRY(operation_end());
  *result = verdict;
  return OTCRYPTO_OK;
}
