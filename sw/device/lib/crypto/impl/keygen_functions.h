// The public functions that make keys, for the parameter set that app.h's macros name.

otcrypto_status_t PUBLIC(keygen)(otcrypto_unblinded_key_t* public_key,
                                 otcrypto_blinded_key_t* private_key) {
  return keygen(APP(keygen), &kSeedFromRnd, public_key, private_key);
}

otcrypto_status_t PUBLIC(keygen_seeded)(const otcrypto_const_byte_buf_t* seed,
                                        otcrypto_unblinded_key_t* public_key,
                                        otcrypto_blinded_key_t* private_key) {
  return keygen(APP(keygen), seed, public_key, private_key);
}

otcrypto_status_t PUBLIC(keygen_async_start)(void) {
  return keygen_start(APP(keygen), &kSeedFromRnd);
}

otcrypto_status_t PUBLIC(keygen_async_finalize)(otcrypto_unblinded_key_t* public_key,
                                                otcrypto_blinded_key_t* private_key) {
  return keygen_finalize(SET, public_key, private_key);
}

// These apps have no seed, so none is written.

otcrypto_status_t PUBLIC(sideload_keygen)(otcrypto_unblinded_key_t* public_key,
                                          otcrypto_blinded_key_t* private_key) {
  return keygen(APP(sideload_keygen), &kSeedZero, public_key, private_key);
}

otcrypto_status_t PUBLIC(sideload_keygen_async_start)(void) {
  return keygen_start(APP(sideload_keygen), &kSeedZero);
}
