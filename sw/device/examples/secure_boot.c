// A boot loader, which runs the application only if its ML-DSA-65 signature is valid.

#include "sw/device/lib/crypto/include/otcrypto.h"
#include "sw/device/lib/runtime/host.h"
#include "sw/device/lib/runtime/ibex.h"

// secure_boot.py writes these two. A chip would keep the key, or its hash, in OTP.
uint32_t root_key[kOtcryptoMldsa65PkBytes / 4];
uint32_t signature[kOtcryptoMldsa65SigBytes / 4];

// From application.S.
extern const uint8_t image[], image_end[];
int application(void);

static hardened_bool_t image_is_signed(void) {
  static const uint8_t kContext[] = {'b', 'o', 'o', 't'};
  otcrypto_unblinded_key_t key = {
      .key_mode = kOtcryptoKeyModePqcMldsa65,
      .key_length = sizeof root_key,
      .key = root_key,
  };
  key.checksum = otcrypto_integrity_unblinded_checksum(&key);
  const otcrypto_const_byte_buf_t message = otcrypto_make_const_byte_buf(image, image_end - image);
  const otcrypto_const_byte_buf_t context = otcrypto_make_const_byte_buf(kContext, sizeof kContext);
  const otcrypto_const_word32_buf_t claim =
      otcrypto_make_const_word32_buf(signature, sizeof signature / 4);

  hardened_bool_t valid;
  const otcrypto_status_t status =
      otcrypto_mldsa65_verify(&key, &message, &context, &claim, kOtcryptoMldsaHashModePure, &valid);
  return status_ok(status) ? valid : kHardenedBoolFalse;
}

int main(void) {
  const uint32_t start = ibex_mcycle_read();
  const hardened_bool_t valid = image_is_signed();
  host_printf("Checked %d bytes in %u cycles.\n", image_end - image, ibex_mcycle_read() - start);
  if (valid != kHardenedBoolTrue) {
    host_printf("The signature is invalid: refusing to boot.\n");
    return 1;
  }
  host_printf("The signature is valid: booting.\n");
  return application();
}
