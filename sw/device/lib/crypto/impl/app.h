// What the library knows of an OTBN app. docs/architecture.md lists the apps' symbols.

#ifndef SW_DEVICE_LIB_CRYPTO_IMPL_APP_H_
#define SW_DEVICE_LIB_CRYPTO_IMPL_APP_H_

#include "sw/device/lib/crypto/drivers/otbn.h"
#include "sw/device/lib/crypto/impl/parameter_sets.h"

typedef enum app_kind { kAppKeygen, kAppEncaps, kAppDecaps, kAppSign, kAppVerify } app_kind_t;

/** As in sw/otbn/crypto/common/modes.inc. */
typedef enum app_mode {
  kAppModeRun = 0x5a3,
  kAppModeRandom = 0x2dd,
  kAppModeErase = 0x66e,
} app_mode_t;

enum {
  kAppSeedBytes = 32,
  kAppMessageBytes = 2048,
};

/** An address is set only if the app has such an input or output. */
typedef struct app {
  otbn_app_t image;
  const parameter_set_t* set;
  app_kind_t kind;
  bool sideload;
  uint8_t seed_count;

  otbn_addr_t mode;
  otbn_addr_t seeds[2];
  otbn_addr_t public_key;
  otbn_addr_t private_key;
  /** A sideload app's output, in place of the private key. */
  otbn_addr_t key_hash;
  /** The ciphertext or the signature. */
  otbn_addr_t cryptogram;
  otbn_addr_t shared_secret;
  otbn_addr_t verdict;
  otbn_addr_t mu_given, mu, message, message_bytes;
} app_t;

// The macros below are for a file that defines FAMILY (Mlkem), SCHEME (mlkem) and SIZE (768).

#define PASTE_EXPANDED(a, b, c, d, e) a##b##c##d##e
#define PASTE(...) PASTE_EXPANDED(__VA_ARGS__)

#define SET (&PASTE(k, FAMILY, SIZE, , ))
#define PUBLIC(function) PASTE(otcrypto_, SCHEME, SIZE, _, function)

/** The name of this set's `otbn_binary` for an operation, and the app_t that describes it. */
#define BINARY(operation) PASTE(SCHEME, SIZE, _, operation, )
#define APP(operation) (&BINARY(operation))

#define DECLARE_EXPANDED(binary, symbol) OTBN_DECLARE_SYMBOL_ADDR(binary, symbol)
#define DECLARE(operation, symbol) DECLARE_EXPANDED(BINARY(operation), symbol)
#define ADDRESS(operation, symbol) OTBN_ADDR_T_INIT(BINARY(operation), symbol)

/** Followed by the members of app_t from `kind` on. */
#define DEFINE_APP(operation, ...)                                                     \
  OTBN_DECLARE_APP_SYMBOLS(BINARY(operation));                                         \
  DECLARE(operation, mode);                                                            \
  static const app_t BINARY(operation) = {.image = OTBN_APP_T_INIT(BINARY(operation)), \
                                          .set = SET,                                  \
                                          .mode = ADDRESS(operation, mode),            \
                                          __VA_ARGS__}

#endif  // SW_DEVICE_LIB_CRYPTO_IMPL_APP_H_
