// Key generation, for either scheme, with or without the key manager.

#ifndef SW_DEVICE_LIB_CRYPTO_IMPL_KEYGEN_H_
#define SW_DEVICE_LIB_CRYPTO_IMPL_KEYGEN_H_

#include "sw/device/lib/crypto/impl/operation.h"

status_t keygen_start(const app_t* app, const otcrypto_const_byte_buf_t* seed);

status_t keygen_finalize(const parameter_set_t* set, otcrypto_unblinded_key_t* public_key,
                         otcrypto_blinded_key_t* private_key);

status_t keygen(const app_t* app, const otcrypto_const_byte_buf_t* seed,
                otcrypto_unblinded_key_t* public_key, otcrypto_blinded_key_t* private_key);

#endif  // SW_DEVICE_LIB_CRYPTO_IMPL_KEYGEN_H_
