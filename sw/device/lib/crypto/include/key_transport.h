// Private keys to and from the standards' encodings: dk of FIPS 203, and sk of FIPS 204.

#ifndef SW_DEVICE_LIB_CRYPTO_INCLUDE_KEY_TRANSPORT_H_
#define SW_DEVICE_LIB_CRYPTO_INCLUDE_KEY_TRANSPORT_H_

#include "sw/device/lib/crypto/include/datatypes.h"

#ifdef __cplusplus
extern "C" {
#endif

/**
 * Writes the blob and the checksum of a key that is not hardware-backed.
 *
 * @param encoded  The `SkBytes` of the key's mode. Their content is not checked. They may be
 *                 the blob itself, but not overlap it otherwise.
 */
otcrypto_status_t otcrypto_pqc_import_private_key(const otcrypto_const_byte_buf_t* encoded,
                                                  otcrypto_blinded_key_t* private_key);

/**
 * Encodes a key that is exportable and not hardware-backed.
 *
 * @param[out] encoded  The `SkBytes` of the key's mode, placed as for an import.
 */
otcrypto_status_t otcrypto_pqc_export_private_key(const otcrypto_blinded_key_t* private_key,
                                                  otcrypto_byte_buf_t* encoded);

#ifdef __cplusplus
}
#endif

#endif  // SW_DEVICE_LIB_CRYPTO_INCLUDE_KEY_TRANSPORT_H_
