#include "cipher.h"

#include "invariant.h"

enum { WINDOW = 64 };

Secret secret_of(const char *room_code, const char *password) {
    const char *parts[] = {"tenon-net 1", room_code, password};
    crypto_generichash_state state;
    uint8_t hash[crypto_core_ristretto255_HASHBYTES];
    crypto_generichash_init(&state, NULL, 0, sizeof hash);
    for (uint32_t i = 0; i < TN_COUNT(parts); i++) {
        crypto_generichash_update(&state, (const uint8_t *)parts[i], strlen(parts[i]) + 1);
    }
    crypto_generichash_final(&state, hash, sizeof hash);
    Secret secret;
    crypto_core_ristretto255_from_hash(secret.point, hash);
    return secret;
}

void cipher_begin(Cipher *cipher, const Secret *secret, bool is_host) {
    *cipher = (Cipher){.is_host = is_host};
    crypto_core_ristretto255_scalar_random(cipher->scalar);
    int failed = crypto_scalarmult_ristretto255(cipher->share, cipher->scalar, secret->point);
    INVARIANT(!failed);
    (void)failed;
}

bool cipher_agree(Cipher *cipher, Cursor their_share) {
    uint8_t said[3][SHARE_BYTES]; /* the guest's share, the host's, and what both can work out */
    if (bytes_left(&their_share) != SHARE_BYTES ||
        crypto_scalarmult_ristretto255(said[2], cipher->scalar, their_share.at) != 0) {
        return false;
    }
    memcpy(said[cipher->is_host], cipher->share, SHARE_BYTES);
    memcpy(said[!cipher->is_host], their_share.at, SHARE_BYTES);
    crypto_generichash((uint8_t *)cipher->keys, sizeof cipher->keys, (uint8_t *)said, sizeof said,
                       NULL, 0);
    sodium_memzero(cipher->scalar, sizeof cipher->scalar);
    sodium_memzero(said, sizeof said);
    return true;
}

typedef struct Nonce {
    uint8_t bytes[crypto_aead_chacha20poly1305_ietf_NPUBBYTES];
} Nonce;

static Nonce nonce_of(uint32_t counter, bool is_sure) {
    Nonce nonce = {{is_sure}};
    memcpy(nonce.bytes + 1, &counter, sizeof counter);
    return nonce;
}

/* A counter lasts for years. At its end nothing more is sent, as a nonce must not come twice. */
void cipher_seal(Cipher *cipher, const Packet *plain, bool is_sure, Packet *sealed) {
    INVARIANT(!plain->is_cut && plain->length <= MOST_PLAIN);
    *sealed = (Packet){0};
    if (cipher->sent[is_sure] == UINT32_MAX) {
        return;
    }
    uint32_t counter = ++cipher->sent[is_sure];
    put_fixed(sealed, counter, COUNTER_BYTES);
    crypto_aead_chacha20poly1305_ietf_encrypt(
        sealed->bytes + COUNTER_BYTES, NULL, plain->bytes, plain->length, NULL, 0, NULL,
        nonce_of(counter, is_sure).bytes, cipher->keys[cipher->is_host]);
    sealed->length = plain->length + SEAL_BYTES;
}

static bool is_new(const Cipher *cipher, uint32_t counter, bool is_sure) {
    uint32_t newest = cipher->newest[is_sure];
    if (is_sure) {
        return counter == newest + 1;
    }
    return counter > newest ||
           (newest - counter < WINDOW && !(cipher->seen >> (newest - counter) & 1));
}

static void note_seen(Cipher *cipher, uint32_t counter, bool is_sure) {
    uint32_t *newest = &cipher->newest[is_sure];
    if (!is_sure && counter > *newest) {
        cipher->seen = counter - *newest < WINDOW ? cipher->seen << (counter - *newest) : 0;
    }
    *newest = counter > *newest ? counter : *newest;
    cipher->seen |= is_sure ? 0 : UINT64_C(1) << (*newest - counter);
}

bool cipher_open(Cipher *cipher, const Packet *sealed, bool is_sure, Packet *plain) {
    Cursor cursor = cursor_on(sealed->bytes, sealed->length);
    uint32_t counter = (uint32_t)take_fixed(&cursor, COUNTER_BYTES);
    if (sealed->length < SEAL_BYTES || !is_new(cipher, counter, is_sure) ||
        crypto_aead_chacha20poly1305_ietf_decrypt(
            plain->bytes, NULL, NULL, cursor.at, bytes_left(&cursor), NULL, 0,
            nonce_of(counter, is_sure).bytes, cipher->keys[!cipher->is_host]) != 0) {
        return false;
    }
    note_seen(cipher, counter, is_sure);
    plain->length = sealed->length - SEAL_BYTES;
    return true;
}
