// The apps and public functions of ML-KEM with the parameter set SIZE. Included once for each.

DECLARE(keygen, seed_d);
DECLARE(keygen, seed_z);
DECLARE(keygen, ek);
DECLARE(keygen, dk);
DEFINE_APP(keygen, .kind = kAppKeygen, .seed_count = 2,
           .seeds = {ADDRESS(keygen, seed_d), ADDRESS(keygen, seed_z)},
           .public_key = ADDRESS(keygen, ek), .private_key = ADDRESS(keygen, dk));

DECLARE(encaps, message);
DECLARE(encaps, ek);
DECLARE(encaps, ciphertext);
DECLARE(encaps, shared_secret);
DECLARE(encaps, key_valid);
DEFINE_APP(encaps, .kind = kAppEncaps, .seed_count = 1, .seeds = {ADDRESS(encaps, message)},
           .public_key = ADDRESS(encaps, ek), .cryptogram = ADDRESS(encaps, ciphertext),
           .shared_secret = ADDRESS(encaps, shared_secret), .verdict = ADDRESS(encaps, key_valid));

DECLARE(decaps, dk);
DECLARE(decaps, ciphertext);
DECLARE(decaps, shared_secret);
DECLARE(decaps, key_valid);
DEFINE_APP(decaps, .kind = kAppDecaps, .private_key = ADDRESS(decaps, dk),
           .cryptogram = ADDRESS(decaps, ciphertext),
           .shared_secret = ADDRESS(decaps, shared_secret), .verdict = ADDRESS(decaps, key_valid));

DECLARE(sideload_keygen, ek);
DECLARE(sideload_keygen, ek_hash);
DEFINE_APP(sideload_keygen, .kind = kAppKeygen, .sideload = true,
           .public_key = ADDRESS(sideload_keygen, ek),
           .key_hash = ADDRESS(sideload_keygen, ek_hash));

DECLARE(sideload_decaps, ek_hash);
DECLARE(sideload_decaps, ciphertext);
DECLARE(sideload_decaps, shared_secret);
DEFINE_APP(sideload_decaps, .kind = kAppDecaps, .sideload = true,
           .key_hash = ADDRESS(sideload_decaps, ek_hash),
           .cryptogram = ADDRESS(sideload_decaps, ciphertext),
           .shared_secret = ADDRESS(sideload_decaps, shared_secret));

#include "sw/device/lib/crypto/impl/keygen_functions.h"

otcrypto_status_t PUBLIC(encaps)(const otcrypto_unblinded_key_t* public_key,
                                 otcrypto_word32_buf_t* ciphertext,
                                 otcrypto_word32_buf_t* shared_secret) {
  return mlkem_encaps(APP(encaps), public_key, &kSeedFromRnd, ciphertext, shared_secret);
}

otcrypto_status_t PUBLIC(encaps_seeded)(const otcrypto_unblinded_key_t* public_key,
                                        const otcrypto_const_byte_buf_t* seed,
                                        otcrypto_word32_buf_t* ciphertext,
                                        otcrypto_word32_buf_t* shared_secret) {
  return mlkem_encaps(APP(encaps), public_key, seed, ciphertext, shared_secret);
}

otcrypto_status_t PUBLIC(encaps_async_start)(const otcrypto_unblinded_key_t* public_key) {
  return mlkem_encaps_start(APP(encaps), public_key, &kSeedFromRnd);
}

otcrypto_status_t PUBLIC(encaps_async_finalize)(otcrypto_word32_buf_t* ciphertext,
                                                otcrypto_word32_buf_t* shared_secret) {
  return mlkem_encaps_finalize(SET, ciphertext, shared_secret);
}

otcrypto_status_t PUBLIC(decaps)(const otcrypto_blinded_key_t* private_key,
                                 const otcrypto_const_word32_buf_t* ciphertext,
                                 otcrypto_word32_buf_t* shared_secret) {
  return mlkem_decaps(APP(decaps), private_key, ciphertext, shared_secret);
}

otcrypto_status_t PUBLIC(decaps_async_start)(const otcrypto_blinded_key_t* private_key,
                                             const otcrypto_const_word32_buf_t* ciphertext) {
  return mlkem_decaps_start(APP(decaps), private_key, ciphertext);
}

otcrypto_status_t PUBLIC(sideload_decaps)(const otcrypto_blinded_key_t* private_key,
                                          const otcrypto_const_word32_buf_t* ciphertext,
                                          otcrypto_word32_buf_t* shared_secret) {
  return mlkem_decaps(APP(sideload_decaps), private_key, ciphertext, shared_secret);
}

otcrypto_status_t PUBLIC(sideload_decaps_async_start)(
    const otcrypto_blinded_key_t* private_key, const otcrypto_const_word32_buf_t* ciphertext) {
  return mlkem_decaps_start(APP(sideload_decaps), private_key, ciphertext);
}

otcrypto_status_t PUBLIC(decaps_async_finalize)(otcrypto_word32_buf_t* shared_secret) {
  return mlkem_decaps_finalize(SET, shared_secret);
}

otcrypto_status_t PUBLIC(check_public_key)(const otcrypto_unblinded_key_t* public_key,
                                           hardened_bool_t* result) {
  return mlkem_check_public_key(APP(encaps), public_key, result);
}

otcrypto_status_t PUBLIC(check_private_key)(const otcrypto_blinded_key_t* private_key,
                                            hardened_bool_t* result) {
  return mlkem_check_private_key(APP(decaps), private_key, result);
}
