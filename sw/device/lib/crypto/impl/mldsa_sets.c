// Each public function refers to its own app alone, so the linker keeps only those that are called.

#include "sw/device/lib/crypto/impl/keygen.h"
#include "sw/device/lib/crypto/impl/mldsa.h"
#include "sw/device/lib/crypto/include/mldsa.h"

#define FAMILY Mldsa
#define SCHEME mldsa

// An app that takes a message, and takes or gives a signature.
#define DEFINE_MESSAGE_APP(operation, ...)                                           \
  DECLARE(operation, signature);                                                     \
  DECLARE(operation, mu_given);                                                      \
  DECLARE(operation, mu);                                                            \
  DECLARE(operation, message);                                                       \
  DECLARE(operation, message_bytes);                                                 \
  DEFINE_APP(operation, .cryptogram = ADDRESS(operation, signature),                 \
             .mu_given = ADDRESS(operation, mu_given), .mu = ADDRESS(operation, mu), \
             .message = ADDRESS(operation, message),                                 \
             .message_bytes = ADDRESS(operation, message_bytes), __VA_ARGS__)

#define SIZE 44
#include "sw/device/lib/crypto/impl/mldsa_functions.h"
#undef SIZE

#define SIZE 65
#include "sw/device/lib/crypto/impl/mldsa_functions.h"
#undef SIZE

#define SIZE 87
#include "sw/device/lib/crypto/impl/mldsa_functions.h"
#undef SIZE
