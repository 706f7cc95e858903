/* A page can only open a WebSocket, so it always meets others at a relay. */
#include "net_link.h"
#include "os/web/web.h"

/* What "socket.next" returns, if not the length of a message. */
enum { NOTHING = -1, OPENED = -2, CLOSED = -3 };

struct Link {
    uint32_t bytes_sent;
};

static TnResult fail_direct(TnError *error) {
    return tn_fail(error, TN_UNSUPPORTED,
                   "a browser plays only through a relay; set net.relay, and use a room code");
}

TnResult link_listen(Link **link, Address *address, TnError *error) {
    (void)link;
    (void)address;
    return fail_direct(error);
}

TnResult link_dial(Link **link, const char *target, bool is_relay, TnError *error) {
    if (!is_relay) {
        return fail_direct(error);
    }
    *link = calloc(1, sizeof **link);
    if (!*link) {
        return tn_out_of_memory(error);
    }
    if (WEB_CALL("socket.open", WEB_ADDRESS(target)) == 0) {
        return tn_fail(error, TN_FAILED,
                       "the browser refuses the relay \"%.200s\"; an https page needs a wss:// URL",
                       target);
    }
    return TN_OK;
}

void link_close(Link *link) {
    if (link) {
        WEB_ASK("socket.close");
    }
    free(link);
}

bool link_next(Link *link, LinkEvent *event) {
    (void)link;
    *event = (LinkEvent){PEER_SENT, .is_sure = true};
    int length = (int)WEB_CALL("socket.next", WEB_ADDRESS(event->packet.bytes), MOST_MESSAGE);
    if (length >= 0) {
        event->packet.length = (uint32_t)length;
    } else {
        event->kind = length == OPENED ? PEER_CAME : PEER_WENT;
    }
    return length != NOTHING;
}

void link_send(Link *link, uint32_t peer, const Packet *packet, bool is_sure) {
    (void)peer;
    (void)is_sure;
    link->bytes_sent += packet->length;
    WEB_CALL("socket.send", WEB_ADDRESS(packet->bytes), packet->length);
}

void link_drop(Link *link, uint32_t peer) {
    (void)link;
    (void)peer;
    WEB_ASK("socket.close");
}

uint32_t link_flush(Link *link) {
    uint32_t bytes = link->bytes_sent;
    link->bytes_sent = 0;
    return bytes;
}

bool link_wait(Link *link) {
    (void)link;
    return false;
}
