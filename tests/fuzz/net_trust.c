/* What a guest that has the password still cannot do, and what one without it cannot. */
#include "cipher.h"
#include "net.h"

#include <criterion/criterion.h>
#include <tenon/events.h>

TestSuite(trust, .timeout = 120);

enum { PLAYER_1 = 1 << 5, JOINED = 28, LEFT, MARKED, STOCK };

#define TAKES(...)                                                                                 \
    net_host_takes((const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))

Test(trust, a_host_drops_a_guest_that_sends_more_than_its_own_input) {
    cr_expect(TAKES(PLAYER_1 | TN_EVENT_KEY_DOWN, TN_KEY_A, 0, 0));
    cr_expect_not(TAKES(TN_EVENT_KEY_DOWN, TN_KEY_A, 0, 0), "another player's");
    cr_expect_not(TAKES(PLAYER_1 | TN_EVENT_CLOSE));
    cr_expect_not(TAKES(PLAYER_1 | LEFT));
    cr_expect_not(TAKES(PLAYER_1 | MARKED, 0, 0, 0, 0, 0), "none is marked");
    cr_expect_not(TAKES(PLAYER_1 | STOCK, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0),
                  "a transition");
    cr_expect_not(TAKES(PLAYER_1 | TN_EVENT_AXIS, 0, 0, 0xc0, 0x7f, 0, 0, 0), "a NaN");
}

static void pair(Cipher ciphers[2], const char *guests_password) {
    cr_assert_geq(sodium_init(), 0);
    Secret secrets[] = {secret_of("ROOM-CODE", guests_password), secret_of("ROOM-CODE", "sesame")};
    for (int i = 0; i < 2; i++) {
        cipher_begin(&ciphers[i], &secrets[i], i);
    }
    for (int i = 0; i < 2; i++) {
        cr_assert(cipher_agree(&ciphers[i], cursor_on(ciphers[!i].share, SHARE_BYTES)));
    }
}

Test(trust, a_packet_cannot_be_read_changed_replayed_or_turned_round) {
    Cipher ours[2], later[2], strangers[2];
    pair(ours, "sesame");
    pair(later, "sesame");
    pair(strangers, "open");
    Packet plain = {11, .bytes = "hello there"}, first, second, opened;
    cipher_seal(&strangers[0], &plain, false, &first);
    cr_expect_not(cipher_open(&strangers[1], &first, false, &opened));

    cipher_seal(&ours[0], &plain, false, &first);
    cipher_seal(&ours[0], &plain, false, &second);
    cr_expect_null(memmem(first.bytes, first.length, "hello", 5));
    cr_expect_not(cipher_open(&later[1], &first, false, &opened), "into another connection");
    cr_expect_not(cipher_open(&ours[0], &first, false, &opened), "back to its sender");
    cr_expect_not(cipher_open(&ours[1], &first, true, &opened), "as a sure one");
    for (uint32_t i = 0; i < first.length; i++) {
        Packet changed = first;
        changed.bytes[i] ^= 1;
        cr_expect_not(cipher_open(&ours[1], &changed, false, &opened));
    }
    cr_expect(cipher_open(&ours[1], &second, false, &opened));
    cr_expect(cipher_open(&ours[1], &first, false, &opened), "out of order");
    cr_expect_arr_eq(opened.bytes, plain.bytes, plain.length);
    cr_expect_not(cipher_open(&ours[1], &first, false, &opened));
    cr_expect_not(cipher_open(&ours[1], &second, false, &opened));
}
