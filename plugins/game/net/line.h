/* The way to the other peers: straight, or through a relay's room, and as bad as the config asks.
 * To its user both look like a link. */
#ifndef NET_LINE_H
#define NET_LINE_H

#include "array.h"
#include "net_link.h"

/* A room code is "ABCD-EFGHJK". The relay is told the first part, and never the second. */
enum { ROOM_SECRET_LENGTH = 6, ROOM_CODE_LENGTH = ROOM_NAME_LENGTH + 1 + ROOM_SECRET_LENGTH };

typedef struct RoomCode {
    char text[ROOM_CODE_LENGTH + 1];
} RoomCode;

/* It takes any letter case, and needs no dash. False if the text is no code. */
bool room_code_read(const char *text, RoomCode *code);
RoomCode room_code_make(void);

/* What is done to all that arrives. The times are in seconds. */
typedef struct Weather {
    double lag, jitter, loss;
} Weather;

typedef struct Delayed {
    double due;
    LinkEvent event;
} Delayed;

typedef struct Line {
    Link *link;
    RoomCode room; /* "" if there is no relay */
    bool is_host;
    bool is_open;        /* others can be reached */
    const char *failure; /* why it has ended, or null */
    Weather weather;
    uint64_t random;
    double last_sure_due;
    ARRAY(Delayed) delayed;
} Line;

TnResult line_listen(Line *line, Address *address, TnError *error);
TnResult line_dial(Line *line, const char *address, TnError *error);
TnResult line_meet(Line *line, const char *relay, RoomCode room, bool is_host, TnError *error);
void line_close(Line *line);

bool line_next(Line *line, double now, LinkEvent *event);
void line_send(Line *line, uint32_t peer, const Packet *packet, bool is_sure);
void line_drop(Line *line, uint32_t peer);

#endif
