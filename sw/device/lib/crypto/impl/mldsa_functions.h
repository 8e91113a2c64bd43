// The apps and public functions of ML-DSA with the parameter set SIZE. Included once for each.

DECLARE(keygen, seed);
DECLARE(keygen, pk);
DECLARE(keygen, sk);
DEFINE_APP(keygen, .kind = kAppKeygen, .seed_count = 1, .seeds = {ADDRESS(keygen, seed)},
           .public_key = ADDRESS(keygen, pk), .private_key = ADDRESS(keygen, sk));

DECLARE(sideload_keygen, pk);
DECLARE(sideload_keygen, tr);
DEFINE_APP(sideload_keygen, .kind = kAppKeygen, .sideload = true,
           .public_key = ADDRESS(sideload_keygen, pk), .key_hash = ADDRESS(sideload_keygen, tr));

DECLARE(sign, rnd);
DECLARE(sign, sk);
DEFINE_MESSAGE_APP(sign, .kind = kAppSign, .seed_count = 1, .seeds = {ADDRESS(sign, rnd)},
                   .private_key = ADDRESS(sign, sk));

DECLARE(sideload_sign, rnd);
DECLARE(sideload_sign, tr);
DEFINE_MESSAGE_APP(sideload_sign, .kind = kAppSign, .sideload = true, .seed_count = 1,
                   .seeds = {ADDRESS(sideload_sign, rnd)}, .key_hash = ADDRESS(sideload_sign, tr));

DECLARE(verify, pk);
DECLARE(verify, signature_valid);
DEFINE_MESSAGE_APP(verify, .kind = kAppVerify, .public_key = ADDRESS(verify, pk),
                   .verdict = ADDRESS(verify, signature_valid));

#include "sw/device/lib/crypto/impl/keygen_functions.h"

otcrypto_status_t PUBLIC(sign)(const otcrypto_blinded_key_t* private_key,
                               const otcrypto_const_byte_buf_t* message,
                               const otcrypto_const_byte_buf_t* context,
                               otcrypto_mldsa_hash_mode_t hash_mode,
                               otcrypto_mldsa_sign_mode_t sign_mode,
                               otcrypto_word32_buf_t* signature) {
  return mldsa_sign(APP(sign), private_key, message, context, hash_mode, mldsa_rnd_of(sign_mode),
                    signature);
}

otcrypto_status_t PUBLIC(sign_async_start)(const otcrypto_blinded_key_t* private_key,
                                           const otcrypto_const_byte_buf_t* message,
                                           const otcrypto_const_byte_buf_t* context,
                                           otcrypto_mldsa_hash_mode_t hash_mode,
                                           otcrypto_mldsa_sign_mode_t sign_mode) {
  return mldsa_sign_start(APP(sign), private_key, message, context, hash_mode,
                          mldsa_rnd_of(sign_mode));
}

otcrypto_status_t PUBLIC(sideload_sign)(const otcrypto_blinded_key_t* private_key,
                                        const otcrypto_const_byte_buf_t* message,
                                        const otcrypto_const_byte_buf_t* context,
                                        otcrypto_mldsa_hash_mode_t hash_mode,
                                        otcrypto_mldsa_sign_mode_t sign_mode,
                                        otcrypto_word32_buf_t* signature) {
  return mldsa_sign(APP(sideload_sign), private_key, message, context, hash_mode,
                    mldsa_rnd_of(sign_mode), signature);
}

otcrypto_status_t PUBLIC(sideload_sign_async_start)(const otcrypto_blinded_key_t* private_key,
                                                    const otcrypto_const_byte_buf_t* message,
                                                    const otcrypto_const_byte_buf_t* context,
                                                    otcrypto_mldsa_hash_mode_t hash_mode,
                                                    otcrypto_mldsa_sign_mode_t sign_mode) {
  return mldsa_sign_start(APP(sideload_sign), private_key, message, context, hash_mode,
                          mldsa_rnd_of(sign_mode));
}

otcrypto_status_t PUBLIC(sign_seeded)(const otcrypto_blinded_key_t* private_key,
                                      const otcrypto_const_byte_buf_t* message,
                                      const otcrypto_const_byte_buf_t* context,
                                      otcrypto_mldsa_hash_mode_t hash_mode,
                                      const otcrypto_const_byte_buf_t* rnd,
                                      otcrypto_word32_buf_t* signature) {
  return mldsa_sign(APP(sign), private_key, message, context, hash_mode, rnd, signature);
}

otcrypto_status_t PUBLIC(sign_async_finalize)(otcrypto_word32_buf_t* signature) {
  return mldsa_sign_finalize(SET, /*twice=*/false, signature);
}

otcrypto_status_t PUBLIC(double_sign_async_finalize)(otcrypto_word32_buf_t* signature) {
  return mldsa_sign_finalize(SET, /*twice=*/true, signature);
}

otcrypto_status_t PUBLIC(verify)(const otcrypto_unblinded_key_t* public_key,
                                 const otcrypto_const_byte_buf_t* message,
                                 const otcrypto_const_byte_buf_t* context,
                                 const otcrypto_const_word32_buf_t* signature,
                                 otcrypto_mldsa_hash_mode_t hash_mode,
                                 hardened_bool_t* verification_result) {
  return mldsa_verify(APP(verify), public_key, message, context, signature, hash_mode,
                      verification_result);
}

otcrypto_status_t PUBLIC(verify_async_start)(const otcrypto_unblinded_key_t* public_key,
                                             const otcrypto_const_byte_buf_t* message,
                                             const otcrypto_const_byte_buf_t* context,
                                             const otcrypto_const_word32_buf_t* signature,
                                             otcrypto_mldsa_hash_mode_t hash_mode) {
  return mldsa_verify_start(APP(verify), public_key, message, context, signature, hash_mode);
}

otcrypto_status_t PUBLIC(verify_async_finalize)(const otcrypto_const_word32_buf_t* signature,
                                                hardened_bool_t* verification_result) {
  return mldsa_verify_finalize(SET, signature, verification_result);
}

otcrypto_status_t PUBLIC(keycheck)(const otcrypto_unblinded_key_t* public_key,
                                   const otcrypto_blinded_key_t* private_key,
                                   hardened_bool_t* keycheck_result) {
  return mldsa_keycheck(SET, public_key, private_key, keycheck_result);
}
