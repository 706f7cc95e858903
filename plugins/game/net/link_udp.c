#include "udp.h"

#include "net_link.h"

struct Link {
    ENetHost *host;
    bool listens;
};

static TnResult open_link(Link **made, const ENetAddress *at, TnError *error) {
    if (enet_initialize() != 0) {
        return tn_fail(error, TN_FAILED, "this system has no network");
    }
    Link *link = calloc(1, sizeof *link);
    if (!link) {
        enet_deinitialize();
        return tn_out_of_memory(error);
    }
    link->listens = at != NULL;
    link->host = udp_open(at, at ? MOST_GUESTS : 1);
    if (!link->host) {
        link_close(link);
        return tn_fail(error, TN_FAILED,
                       "the port is in use, or the address is not this machine's");
    }
    *made = link;
    return TN_OK;
}

TnResult link_listen(Link **link, Address *address, TnError *error) {
    ENetAddress at;
    TN_TRY(udp_resolve(address, &at, error));
    TN_TRY(open_link(link, &at, error));
    enet_socket_get_address((*link)->host->socket, &at);
    address->port = at.port;
    return TN_OK;
}

/* A relay's URL is for browsers. Its UDP port has the number that the URL has or implies. */
static bool read_url(const char *url, Address *address) {
    const char *name = strstr(url, "://") + strlen("://");
    int length = (int)strcspn(name, "/");
    const char *usual_port = strncmp(url, "wss:", strlen("wss:")) == 0 ? ":443" : ":80";
    char text[sizeof address->name];
    snprintf(text, sizeof text, "%.*s%s", length, name,
             memchr(name, ':', (size_t)length) ? "" : usual_port);
    return address_read(text, address);
}

TnResult link_dial(Link **link, const char *target, bool is_relay, TnError *error) {
    Address address;
    bool is_read = is_relay && strstr(target, "://") ? read_url(target, &address)
                                                     : address_read(target, &address);
    if (!is_read || !*address.name || !address.port) {
        return tn_fail(error, TN_BAD_CONFIG, "\"%.200s\" is not ADDRESS:PORT, as in 127.0.0.1:7777",
                       target);
    }
    ENetAddress found;
    TN_TRY(udp_resolve(&address, &found, error));
    TN_TRY(open_link(link, NULL, error));
    return enet_host_connect((*link)->host, &found, CHANNELS, 0) ? TN_OK : tn_out_of_memory(error);
}

void link_close(Link *link) {
    if (!link) {
        return;
    }
    if (link->host) {
        enet_host_flush(link->host);
        for (size_t i = 0; i < link->host->peerCount; i++) {
            enet_peer_disconnect_now(&link->host->peers[i], 0);
        }
        enet_host_destroy(link->host);
    }
    enet_deinitialize();
    free(link);
}

/* A peer's `data` is set while the caller knows of it. */
static bool translate(Link *link, const ENetEvent *from, LinkEvent *event) {
    ENetPeer *peer = from->peer;
    bool is_known = peer->data != NULL;
    *event = (LinkEvent){PEER_SENT, peer->incomingPeerID, .is_sure = true};
    if (from->type == ENET_EVENT_TYPE_RECEIVE) {
        event->is_sure = from->channelID == SURE_CHANNEL;
        put_bytes(&event->packet, from->packet->data, from->packet->dataLength);
        enet_packet_destroy(from->packet);
        return is_known && !event->packet.is_cut;
    }
    bool comes = from->type == ENET_EVENT_TYPE_CONNECT;
    event->kind = comes ? PEER_CAME : PEER_WENT;
    peer->data = comes ? link : NULL;
    if (comes) {
        udp_welcome(peer);
    }
    return comes || is_known;
}

bool link_next(Link *link, LinkEvent *event) {
    ENetEvent found;
    bool has_event = false;
    while (!has_event && enet_host_service(link->host, &found, 0) > 0) {
        has_event = translate(link, &found, event);
    }
    if (link->listens) {
        udp_answer_strangers_once(link->host);
    }
    return has_event;
}

void link_send(Link *link, uint32_t peer, const Packet *packet, bool is_sure) {
    udp_send(&link->host->peers[peer], packet->bytes, packet->length, is_sure);
}

void link_drop(Link *link, uint32_t peer) {
    enum { PARTING_MILLISECONDS = 2000 };
    ENetPeer *dropped = &link->host->peers[peer];
    dropped->data = NULL;
    enet_peer_timeout(dropped, 1, PARTING_MILLISECONDS, PARTING_MILLISECONDS);
    enet_peer_disconnect_later(dropped, 0);
}

uint32_t link_flush(Link *link) {
    enet_host_flush(link->host);
    uint32_t bytes = link->host->totalSentData;
    link->host->totalSentData = 0;
    return bytes;
}

bool link_wait(Link *link) {
    enet_socket_wait(link->host->socket, &(enet_uint32){ENET_SOCKET_WAIT_RECEIVE}, 1);
    return true;
}
