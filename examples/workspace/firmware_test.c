// Runs an OTBN program of this workspace, and ML-KEM from the library, on the simulated SoC.

#include "sw/device/lib/crypto/drivers/otbn.h"
#include "sw/device/lib/crypto/include/otcrypto.h"
#include "sw/device/lib/runtime/host.h"

OTBN_DECLARE_APP_SYMBOLS(mask);
OTBN_DECLARE_SYMBOL_ADDR(mask, key);
OTBN_DECLARE_SYMBOL_ADDR(mask, message);

static void masks_a_word(void) {
  uint32_t key = 0xff00, message = 0x1234;
  CHECK(status_ok(otbn_load_app(OTBN_APP_T_INIT(mask))));
  CHECK(status_ok(otbn_dmem_write(1, &key, OTBN_ADDR_T_INIT(mask, key))));
  CHECK(status_ok(otbn_dmem_write(1, &message, OTBN_ADDR_T_INIT(mask, message))));
  CHECK(status_ok(otbn_execute()));
  CHECK(status_ok(otbn_busy_wait_for_done()));
  CHECK(status_ok(otbn_dmem_read(1, OTBN_ADDR_T_INIT(mask, message), &message)));
  CHECK(message == 0xed34);
}

static void makes_a_valid_key(void) {
  static uint32_t ek[kOtcryptoMlkem768PkBytes / 4], dk[kOtcryptoMlkem768SkBytes / 4];
  otcrypto_unblinded_key_t public_key = {
      .key_mode = kOtcryptoKeyModePqcMlkem768, .key_length = sizeof ek, .key = ek};
  otcrypto_blinded_key_t private_key = {.config = {.version = kOtcryptoLibVersion1,
                                                   .key_mode = kOtcryptoKeyModePqcMlkem768,
                                                   .key_length = sizeof dk,
                                                   .hw_backed = kHardenedBoolFalse,
                                                   .exportable = kHardenedBoolFalse,
                                                   .security_level = kOtcryptoKeySecurityLevelLow},
                                        .keyblob_length = sizeof dk,
                                        .keyblob = dk};
  hardened_bool_t is_valid = kHardenedBoolFalse;
  CHECK(status_ok(otcrypto_mlkem768_keygen(&public_key, &private_key)));
  CHECK(status_ok(otcrypto_mlkem768_check_private_key(&private_key, &is_valid)));
  CHECK(is_valid == kHardenedBoolTrue);
}

int main(void) {
  masks_a_word();
  makes_a_valid_key();
  return 0;
}
