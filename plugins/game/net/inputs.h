/* A tick's input as bytes. Only what is listed here can cross the network at all, and each peer
 * checks it as it reads it. A turn is the inputs of one tick, end to end. */
#ifndef NET_INPUTS_H
#define NET_INPUTS_H

#include "array.h"
#include "wire.h"

#include <tenon/input.h>
#include <tenon/reflect.h>

enum {
    MOST_MESSAGE_BYTES = 96,
    MOST_INPUT_BYTES = 2 + MOST_MESSAGE_BYTES,
    MOST_PLAYER_BYTES = 128, /* in one turn; more wait for the next */
    MOST_HOST_BYTES = 160,   /* the same for what is no player's */
    MOST_TURN_BYTES = TN_MAX_PLAYERS * (MOST_PLAYER_BYTES + 2) + MOST_HOST_BYTES,
    MOST_MARKED = 32,
    MOST_ACTIONS = 128
};

/* What both sides know by number. The terms make sure that they agree on it. */
typedef struct Vocabulary {
    const TnReflect *reflect;
    TnName actions[MOST_ACTIONS];
    TnTypeId marked[MOST_MARKED + 1]; /* the messages of `net.messages`, and the pointer's ray */
    uint32_t action_count, marked_count;
} Vocabulary;

/* Who may send an input. */
typedef enum Sender { NOBODY, ITS_PLAYER, ONLY_THE_HOST } Sender;

typedef struct Input {
    uint64_t tick; /* the first that may have it */
    uint8_t length;
    uint8_t bytes[MOST_INPUT_BYTES];
} Input;

typedef ARRAY(Input) Inputs;
typedef ARRAY(uint8_t) Turn;

/* An input, ready to be posted. */
typedef struct Decoded {
    Sender sender;
    uint32_t player;
    TnTypeId type;
    uint64_t message[MOST_MESSAGE_BYTES / sizeof(uint64_t)];
} Decoded;

TnResult vocabulary_learn(Vocabulary *vocabulary, const TnHost *host, TnError *error);

/* Fills in all of `input` but its tick, unless the message is nobody's to send. A null `message`
 * is for TnPlayerJoined and TnPlayerLeft, which no game can send by posting them. */
Sender input_encode(const Vocabulary *vocabulary, uint32_t player, TnTypeId type,
                    const void *message, Input *input);

/* Takes one input off the cursor. False, and the cursor is bad, if there is no valid one. */
bool input_decode(const Vocabulary *vocabulary, Cursor *cursor, Decoded *decoded);

#endif
