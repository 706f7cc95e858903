/* ENet, as a peer and the relay both set it up. */
#ifndef NET_COMMON_UDP_H
#define NET_COMMON_UDP_H

#include "address.h"
#include "relay_protocol.h"

#include <enet/enet.h>

enum { SURE_CHANNEL, LOSSY_CHANNEL, CHANNELS };
enum { MOST_WAITING_BYTES = 256 * 1024, SILENT_MILLISECONDS = 30000, PING_MILLISECONDS = 4000 };

static inline TnResult udp_resolve(const Address *address, ENetAddress *found, TnError *error) {
    *found = (ENetAddress){ENET_HOST_ANY, address->port};
    if (*address->name && enet_address_set_host(found, address->name) != 0) {
        return tn_fail(error, TN_NOT_FOUND, "\"%s\" is no IPv4 address, and no name that has one",
                       address->name);
    }
    return TN_OK;
}

/* With no `at`, it only dials. Null on failure. */
static inline ENetHost *udp_open(const ENetAddress *at, uint32_t peers) {
    ENetHost *host = enet_host_create(at, peers, CHANNELS, 0, 0);
    if (host) {
        host->maximumPacketSize = MOST_MESSAGE;
        host->maximumWaitingData = MOST_WAITING_BYTES;
    }
    return host;
}

/* ENet would answer a request to connect several times over, and its sender may be forged. This
 * makes it give up where it would first repeat itself. A real sender asks again. */
static inline void udp_answer_strangers_once(ENetHost *host) {
    for (ENetPeer *peer = host->peers; peer < host->peers + host->peerCount; peer++) {
        if (peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT) {
            enet_peer_timeout(peer, 1, 1, 1);
        }
    }
}

/* Tenon sends at its own rate, so ENet must drop nothing when the line is slow. */
static inline void udp_welcome(ENetPeer *peer) {
    peer->packetThrottleDeceleration = 0;
    enet_peer_timeout(peer, 0, SILENT_MILLISECONDS, SILENT_MILLISECONDS);
    enet_peer_ping_interval(peer, PING_MILLISECONDS);
}

static inline void udp_send(ENetPeer *peer, const void *bytes, size_t length, bool is_sure) {
    ENetPacket *packet = enet_packet_create(
        bytes, length, is_sure ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
    if (packet && enet_peer_send(peer, is_sure ? SURE_CHANNEL : LOSSY_CHANNEL, packet) != 0) {
        enet_packet_destroy(packet);
    }
}

#endif
