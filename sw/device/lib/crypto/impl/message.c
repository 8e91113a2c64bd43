#include "sw/device/lib/crypto/impl/message.h"

#include "sw/device/lib/crypto/drivers/kmac.h"
#include "sw/device/lib/crypto/impl/arguments.h"
#include "sw/device/lib/crypto/impl/operation.h"

enum { kHeader, kContext, kOid, kBody, kPieces };

// NIST's hash functions, in the order of their OIDs' last arc, which starts at 1.
static const struct {
  otcrypto_mldsa_hash_mode_t mode;
  size_t digest_bytes;
} kPrehashes[] = {
    {kOtcryptoMldsaHashModeSha2_256, 32},     {kOtcryptoMldsaHashModeSha2_384, 48},
    {kOtcryptoMldsaHashModeSha2_512, 64},     {kOtcryptoMldsaHashModeSha2_224, 28},
    {kOtcryptoMldsaHashModeSha2_512_224, 28}, {kOtcryptoMldsaHashModeSha2_512_256, 32},
    {kOtcryptoMldsaHashModeSha3_224, 28},     {kOtcryptoMldsaHashModeSha3_256, 32},
    {kOtcryptoMldsaHashModeSha3_384, 48},     {kOtcryptoMldsaHashModeSha3_512, 64},
    {kOtcryptoMldsaHashModeShake128, 32},     {kOtcryptoMldsaHashModeShake256, 64},
};

static bool add_oid(message_t* message, otcrypto_mldsa_hash_mode_t hash_mode) {
  for (size_t i = 0; i < sizeof(kPrehashes) / sizeof(*kPrehashes); ++i) {
    if (kPrehashes[i].mode == hash_mode) {
      message->oid[kOidBytes - 1] = (uint8_t)(i + 1);
      message->pieces[kOid] = (piece_t){message->oid, kOidBytes};
      return message->pieces[kBody].len == kPrehashes[i].digest_bytes;
    }
  }
  return false;
}

bool message_format(message_t* message, const otcrypto_const_byte_buf_t* body,
                    const otcrypto_const_byte_buf_t* context,
                    otcrypto_mldsa_hash_mode_t hash_mode) {
  if (!BUF_IS_SOUND(body) || (context != NULL && !BUF_IS_SOUND(context))) {
    return false;
  }
  piece_t context_piece = context != NULL ? (piece_t){context->data, context->len} : (piece_t){0};
  *message = (message_t){
      .is_mu = hash_mode == kOtcryptoMldsaHashModeExternalMu,
      .header = {hash_mode != kOtcryptoMldsaHashModePure, (uint8_t)context_piece.len},
      .oid = {0x06, 0x09, 0x60, 0x86, 0x48, 0x01, 0x65, 0x03, 0x04, 0x02},  // 2.16.840.1.101.3.4.2
      .pieces = {[kContext] = context_piece, [kBody] = {body->data, body->len}},
  };
  if (message->is_mu) {
    return context_piece.len == 0 && body->len == kOtcryptoMldsaMuBytes;
  }
  if (hash_mode == kOtcryptoMldsaHashModeInternal) {
    return context_piece.len == 0;
  }
  message->pieces[kHeader] = (piece_t){message->header, sizeof(message->header)};
  return context_piece.len <= kOtcryptoMldsaCtxMaxBytes &&
         (hash_mode == kOtcryptoMldsaHashModePure || add_oid(message, hash_mode));
}

bool message_needs_tr(const message_t* message) {
  const piece_t* pieces = message->pieces;
  size_t room = kAppMessageBytes - pieces[kHeader].len - pieces[kContext].len - pieces[kOid].len;
  return pieces[kBody].len > room;
}

// DMEM takes whole words only, so a word that two pieces share is put together here.
static void write_pieces(const message_t* message, const app_t* app) {
  uint32_t length = 0;
  uint32_t shared = 0;
  for (size_t i = 0; i < kPieces; ++i) {
    for (piece_t rest = message->pieces[i]; rest.len > 0;) {
      size_t taken = 1;
      if (length % 4 == 0 && rest.len >= 4) {
        taken = rest.len - rest.len % 4;
        operation_write(app->message + length, rest.data, taken / 4);
      } else {
        shared |= (uint32_t)*rest.data << 8 * (length % 4);
        if (length % 4 == 3) {
          operation_set(app->message + length - 3, shared, 1);
          shared = 0;
        }
      }
      length += taken;
      rest = (piece_t){rest.data + taken, rest.len - taken};
    }
  }
  // The app loads whole wide words.
  const uint32_t tail[kOtbnWideWordNumWords] = {shared};
  size_t tail_words = (-length % kOtbnWideWordNumBytes + 3) / 4;
  operation_write(app->message + length - length % 4, tail, tail_words);
  operation_set(app->message_bytes, length, 1);
}

void message_write(const message_t* message, const app_t* app, const uint32_t* tr) {
  bool mu_given = true;
  uint32_t mu[kHashWords];
  if (message->is_mu) {
    operation_write(app->mu, message->pieces[kBody].data, kHashWords);
  } else if (!message_needs_tr(message)) {
    write_pieces(message, app);
    mu_given = false;
  } else {
    status_t status = message_start_mu(message, tr);
    operation_note(status_ok(status) ? kmac_finish(mu, sizeof(mu)) : status);
    operation_write(app->mu, mu, kHashWords);
  }
  operation_set(app->mu_given, mu_given ? kHardenedBoolTrue : kHardenedBoolFalse, 1);
}

static status_t start_hash(const void* first, size_t len, const piece_t* pieces, size_t count) {
  HARDENED_TRY(kmac_start(kKmacShake256));
  status_t status = kmac_absorb(first, len);
  for (size_t i = 0; i < count && status_ok(status); ++i) {
    status = kmac_absorb(pieces[i].data, pieces[i].len);
  }
  if (!status_ok(status)) {
    kmac_finish(NULL, 0);
  }
  return status;
}

status_t message_start_mu(const message_t* message, const uint32_t* tr) {
  return start_hash(tr, 4 * kHashWords, message->pieces, kPieces);
}

status_t tr_of_public_key(const otcrypto_unblinded_key_t* key, uint32_t tr[kHashWords]) {
  HARDENED_TRY(start_hash(key->key, key->key_length, NULL, 0));
  return kmac_finish(tr, 4 * kHashWords);
}

const uint32_t* tr_of_private_key(const otcrypto_blinded_key_t* key) {
  enum { kRhoAndKWords = 16 };  // FIPS 204, Algorithm 24
  return private_key_is_hw_backed(key) ? key->keyblob : key->keyblob + kRhoAndKWords;
}
