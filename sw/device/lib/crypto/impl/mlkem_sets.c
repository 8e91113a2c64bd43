// Each public function refers to its own app alone, so the linker keeps only those that are called.

#include "sw/device/lib/crypto/impl/keygen.h"
#include "sw/device/lib/crypto/impl/mlkem.h"
#include "sw/device/lib/crypto/include/mlkem.h"

#define FAMILY Mlkem
#define SCHEME mlkem

#define SIZE 512
#include "sw/device/lib/crypto/impl/mlkem_functions.h"
#undef SIZE

#define SIZE 768
#include "sw/device/lib/crypto/impl/mlkem_functions.h"
#undef SIZE

#define SIZE 1024
#include "sw/device/lib/crypto/impl/mlkem_functions.h"
#undef SIZE
