#include "sw/device/lib/crypto/impl/parameter_sets.h"

#include "sw/device/lib/crypto/include/mldsa.h"
#include "sw/device/lib/crypto/include/mlkem.h"

#define PARAMETER_SET(family, size, cryptogram, hash_bytes)           \
  const parameter_set_t k##family##size = {                           \
      .key_mode = kOtcryptoKeyModePqc##family##size,                  \
      .scheme = kScheme##family,                                      \
      .public_key_bytes = kOtcrypto##family##size##PkBytes,           \
      .private_key_bytes = kOtcrypto##family##size##SkBytes,          \
      .cryptogram_bytes = kOtcrypto##family##size##cryptogram##Bytes, \
      .key_hash_bytes = hash_bytes,                                   \
  }

PARAMETER_SET(Mlkem, 512, Ciphertext, 32);
PARAMETER_SET(Mlkem, 768, Ciphertext, 32);
PARAMETER_SET(Mlkem, 1024, Ciphertext, 32);
PARAMETER_SET(Mldsa, 44, SigEncoded, 64);
PARAMETER_SET(Mldsa, 65, SigEncoded, 64);
PARAMETER_SET(Mldsa, 87, SigEncoded, 64);

const parameter_set_t* parameter_set_of(otcrypto_key_mode_t key_mode) {
  static const parameter_set_t* const kSets[] = {&kMlkem512, &kMlkem768, &kMlkem1024,
                                                 &kMldsa44,  &kMldsa65,  &kMldsa87};
  for (size_t i = 0; i < sizeof(kSets) / sizeof(*kSets); ++i) {
    if (kSets[i]->key_mode == key_mode) {
      return kSets[i];
    }
  }
  return NULL;
}
