// A program that uses only what OpenTitan's own API has.

#include "sw/device/lib/crypto/include/datatypes.h"
#include "sw/device/lib/crypto/include/integrity.h"
#include "sw/device/lib/crypto/include/mldsa.h"
#include "sw/device/lib/runtime/host.h"

static uint32_t pk[kOtcryptoMldsa87PkBytes / 4];
static uint32_t sk[kOtcryptoMldsa87SkBytes / 4];
static uint32_t sig[kOtcryptoMldsa87SigBytes / 4];
static uint8_t text[kOtcryptoMldsa87MsgMaxBytes] = "Hello";

static hardened_bool_t verify(const otcrypto_unblinded_key_t* public_key,
                              const otcrypto_const_byte_buf_t* message,
                              const otcrypto_const_byte_buf_t* context) {
  otcrypto_const_word32_buf_t signature = otcrypto_make_const_word32_buf(sig, sizeof(sig) / 4);
  hardened_bool_t result;
  CHECK(status_ok(otcrypto_mldsa87_verify(public_key, message, context, &signature,
                                          kOtcryptoMldsaHashModePure, &result)));
  return result;
}

int main(void) {
  otcrypto_unblinded_key_t public_key = {kOtcryptoKeyModePqcMldsa87, sizeof(pk), pk, 0};
  otcrypto_blinded_key_t private_key = {
      .config = {kOtcryptoLibVersion1, kOtcryptoKeyModePqcMldsa87, kOtcryptoMldsa87SkBytes,
                 kHardenedBoolFalse, 0, kHardenedBoolFalse, kOtcryptoKeySecurityLevelHigh},
      .keyblob_length = sizeof(sk),
      .keyblob = sk,
  };
  CHECK(otcrypto_mldsa87_keygen(&public_key, &private_key).value == kOtcryptoStatusValueOk);
  CHECK(public_key.checksum == otcrypto_integrity_unblinded_checksum(&public_key));

  otcrypto_const_byte_buf_t message =
      OTCRYPTO_MAKE_BUF(otcrypto_const_byte_buf_t, text, sizeof(text));
  otcrypto_const_byte_buf_t context = otcrypto_make_const_byte_buf(NULL, 0);
  otcrypto_word32_buf_t signature = otcrypto_make_word32_buf(sig, sizeof(sig) / 4);
  CHECK(
      status_ok(otcrypto_mldsa87_sign(&private_key, &message, &context, kOtcryptoMldsaHashModePure,
                                      kOtcryptoMldsaSignModeRnd, &signature)));

  CHECK(verify(&public_key, &message, &context) == kHardenedBoolTrue);
  text[sizeof(text) - 1] ^= 1;
  CHECK(verify(&public_key, &message, &context) == kHardenedBoolFalse);
  return 0;
}
