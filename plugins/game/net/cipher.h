/* The keys between a host and one guest.
 *
 * They come from a password-authenticated exchange after CPace: each side sends a random multiple
 * of a point that is derived from the secret. So who listens, the relay included, learns nothing
 * to test guesses against, and who takes part gets one guess for each connection. */
#ifndef NET_CIPHER_H
#define NET_CIPHER_H

#include "wire.h"

#include <sodium.h>

enum {
    SHARE_BYTES = crypto_core_ristretto255_BYTES,
    COUNTER_BYTES = 4,
    SEAL_BYTES = COUNTER_BYTES + crypto_aead_chacha20poly1305_ietf_ABYTES,
    MOST_PLAIN = MOST_DATA - SEAL_BYTES
};

typedef struct Secret {
    uint8_t point[crypto_core_ristretto255_BYTES];
} Secret;

typedef struct Cipher {
    uint8_t scalar[crypto_core_ristretto255_SCALARBYTES];
    uint8_t share[SHARE_BYTES];
    uint8_t keys[2][crypto_aead_chacha20poly1305_ietf_KEYBYTES]; /* the guest's, and the host's */
    bool is_host;
    uint32_t sent[2], newest[2]; /* of lossy packets, and of sure ones */
    uint64_t seen;               /* a bit for each of the 64 newest lossy ones */
} Cipher;

/* Either may be empty. With neither, traffic is still encrypted, but anyone can join. */
Secret secret_of(const char *room_code, const char *password);

/* Makes `share`, which goes to the other side. */
void cipher_begin(Cipher *cipher, const Secret *secret, bool is_host);

/* False if that is no share. With another secret this succeeds, and nothing can be opened. */
bool cipher_agree(Cipher *cipher, Cursor their_share);

void cipher_seal(Cipher *cipher, const Packet *plain, bool is_sure, Packet *sealed);

/* False if it is forged, damaged or replayed. */
bool cipher_open(Cipher *cipher, const Packet *sealed, bool is_sure, Packet *plain);

#endif
