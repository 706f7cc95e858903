#include "server_linux.h"

#include "array.h"
#include "os/clock.h"
#include "rooms.h"
#include "udp.h"

#include <libwebsockets.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    MOST_UDP_CLIENTS = 4000, /* ENet takes 4,095 */
    MOST_WEB_CLIENTS = 4000,
    MOST_FROM_ONE_ADDRESS = 64,
    MOST_QUEUED = 512, /* messages; a client that reads too slowly is dropped */
    REQUEST_SECONDS = 5,
    SILENT_SECONDS = 30,
    SOCKET_BUFFER_BYTES = 4 << 20,
    /* ENet goes through all its peers to send, so it does that for many messages at once. */
    ROUND_MICROSECONDS = 2000,
    IDLE_ROUND_MICROSECONDS = 50000
};

typedef struct UdpClient {
    Client client;
    ENetPeer *peer; /* null while nobody has this place */
    double came_at;
} UdpClient;

typedef struct Queued {
    size_t length;
    uint8_t bytes[LWS_PRE + MOST_MESSAGE];
} Queued;

typedef struct WebClient {
    Client client;
    struct lws *socket;
    ARRAY(Queued) queue;
    size_t incoming_length;
    uint8_t incoming[MOST_MESSAGE];
} WebClient;

typedef struct Server {
    Rooms rooms;
    ENetHost *udp;
    UdpClient udp_clients[MOST_UDP_CLIENTS];
    double swept_at;
    struct lws_context *web;
    lws_sorted_usec_list_t timer;
} Server;

static void send_udp(Client *client, const uint8_t *bytes, size_t length) {
    udp_send(((UdpClient *)client)->peer, bytes, length, bytes[0] != RELAY_DATA);
}

static void hang_up_udp(Client *client) {
    enet_peer_disconnect_later(((UdpClient *)client)->peer, 0);
}

static void forget_udp(Server *server, UdpClient *client) {
    rooms_leave(&server->rooms, &client->client);
    *client = (UdpClient){0};
}

static void take_udp_event(Server *server, const ENetEvent *event) {
    UdpClient *client = &server->udp_clients[event->peer->incomingPeerID];
    if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        if (client->peer) {
            rooms_receive(&server->rooms, &client->client, event->packet->data,
                          event->packet->dataLength);
        }
        enet_packet_destroy(event->packet);
        return;
    }
    forget_udp(server, client);
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        udp_welcome(event->peer);
        *client =
            (UdpClient){{.send = send_udp, .hang_up = hang_up_udp}, event->peer, server->rooms.now};
    }
}

/* Drops those that have no room after a while, and those that do not take what is sent to them. */
static void sweep_udp(Server *server) {
    udp_answer_strangers_once(server->udp);
    for (UdpClient *client = server->udp_clients; client < server->udp_clients + MOST_UDP_CLIENTS;
         client++) {
        ENetPeer *peer = client->peer;
        bool is_idle = !client->client.room && !client->client.is_done &&
                       server->rooms.now - client->came_at > REQUEST_SECONDS;
        if (peer && (is_idle || enet_list_size(&peer->outgoingCommands) > MOST_QUEUED)) {
            forget_udp(server, client);
            enet_peer_disconnect_now(peer, 0);
        }
    }
}

static void serve_udp(lws_sorted_usec_list_t *timer) {
    enum { MOST_EVENTS = 20000 };
    const double sweep_seconds = 0.1;
    Server *server = lws_container_of(timer, Server, timer);
    server->rooms.now = (double)os_now() / OS_SECOND;
    ENetEvent event;
    for (uint32_t i = 0; i < MOST_EVENTS && enet_host_service(server->udp, &event, 0) > 0; i++) {
        take_udp_event(server, &event);
    }
    if (server->rooms.now - server->swept_at > sweep_seconds) {
        server->swept_at = server->rooms.now;
        sweep_udp(server);
    }
    lws_sul_schedule(server->web, 0, timer, serve_udp,
                     server->udp->connectedPeers ? ROUND_MICROSECONDS : IDLE_ROUND_MICROSECONDS);
}

/* Lossy data gives way first, as a later message makes up for it. */
static void send_web(Client *client, const uint8_t *bytes, size_t length) {
    WebClient *web = (WebClient *)client;
    if (bytes[0] == RELAY_DATA && web->queue.count > MOST_QUEUED / 2) {
        return;
    }
    if (web->queue.count == MOST_QUEUED || !ARRAY_RESERVE(web->queue, web->queue.count + 1)) {
        lws_set_timeout(web->socket, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_ASYNC);
        return;
    }
    Queued *last = &web->queue.items[web->queue.count++];
    last->length = length;
    memcpy(last->bytes + LWS_PRE, bytes, length);
    lws_callback_on_writable(web->socket);
}

static void hang_up_web(Client *client) {
    struct lws *socket = ((WebClient *)client)->socket;
    lws_set_timeout(socket, PENDING_TIMEOUT_USER_OK, REQUEST_SECONDS);
    lws_callback_on_writable(socket);
}

/* This and the next return false to close the connection. */
static bool write_web(WebClient *web) {
    if (!web->queue.count) {
        return !web->client.is_done;
    }
    Queued *first = web->queue.items;
    bool is_written =
        lws_write(web->socket, first->bytes + LWS_PRE, first->length, LWS_WRITE_BINARY) >= 0;
    ARRAY_REMOVE(web->queue, 0);
    if (web->queue.count || web->client.is_done) {
        lws_callback_on_writable(web->socket);
    }
    return is_written;
}

static bool read_web(Server *server, WebClient *web, const void *bytes, size_t length) {
    if (length > sizeof web->incoming - web->incoming_length) {
        return false;
    }
    if (length) {
        memcpy(web->incoming + web->incoming_length, bytes, length);
    }
    web->incoming_length += length;
    if (lws_is_final_fragment(web->socket)) {
        rooms_receive(&server->rooms, &web->client, web->incoming, web->incoming_length);
        web->incoming_length = 0;
    }
    if (web->client.room) {
        lws_set_timeout(web->socket, NO_PENDING_TIMEOUT, 0);
    }
    return true;
}

static int serve_web(struct lws *socket, enum lws_callback_reasons reason, void *user, void *bytes,
                     size_t length) {
    Server *server = lws_context_user(lws_get_context(socket));
    WebClient *web = user;
    switch (reason) {
    case LWS_CALLBACK_ESTABLISHED:
        *web = (WebClient){{.send = send_web, .hang_up = hang_up_web}, .socket = socket};
        lws_set_timeout(socket, PENDING_TIMEOUT_USER_OK, REQUEST_SECONDS);
        return 0;
    case LWS_CALLBACK_RECEIVE:
        return read_web(server, web, bytes, length) ? 0 : -1;
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return write_web(web) ? 0 : -1;
    case LWS_CALLBACK_CLOSED:
        rooms_leave(&server->rooms, &web->client);
        ARRAY_FREE(web->queue);
        return 0;
    case LWS_CALLBACK_HTTP:
        return -1;
    default:
        return 0;
    }
}

static TnResult open_udp(Server *server, Address *address, TnError *error) {
    ENetAddress at;
    TN_TRY(udp_resolve(address, &at, error));
    server->udp = enet_initialize() == 0 ? udp_open(&at, MOST_UDP_CLIENTS) : NULL;
    if (!server->udp) {
        return tn_fail(
            error, TN_FAILED,
            "cannot listen on UDP port %u: it is in use, or the address is not this machine's",
            address->port);
    }
    enet_socket_set_option(server->udp->socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER_BYTES);
    enet_socket_get_address(server->udp->socket, &at);
    enet_address_get_host_ip(&at, address->name, sizeof address->name);
    address->port = at.port;
    /* On the loopback address every client has the same one. */
    if (strncmp(address->name, "127.", strlen("127.")) != 0) {
        server->udp->duplicatePeers = MOST_FROM_ONE_ADDRESS;
    }
    return TN_OK;
}

static TnResult open_web(Server *server, const Address *address, TnError *error) {
    static const struct lws_protocols protocols[] = {
        {"tenon", serve_web, sizeof(WebClient), MOST_MESSAGE, 0, NULL, 0}, {0}};
    static const lws_retry_bo_t pings = {.secs_since_valid_ping = SILENT_SECONDS / 2,
                                         .secs_since_valid_hangup = SILENT_SECONDS};
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max < MOST_WEB_CLIENTS ? files.rlim_max : MOST_WEB_CLIENTS;
    setrlimit(RLIMIT_NOFILE, &files);
    lws_set_log_level(0, NULL);
    server->web = lws_create_context(&(struct lws_context_creation_info){
        .port = address->port,
        .iface = strcmp(address->name, "0.0.0.0") == 0 ? NULL : address->name,
        .protocols = protocols,
        .user = server,
        .gid = -1,
        .uid = -1,
        .retry_and_idle_policy = &pings,
        .options = LWS_SERVER_OPTION_DISABLE_IPV6 | LWS_SERVER_OPTION_FAIL_UPON_UNABLE_TO_BIND});
    return server->web ? TN_OK
                       : tn_fail(error, TN_FAILED, "cannot listen on TCP port %u: it is in use",
                                 address->port);
}

static TnResult serve(Server *server, Address *address, TnError *error) {
    TN_TRY(open_udp(server, address, error));
    TN_TRY(open_web(server, address, error));
    printf("Relaying on %s:%u, by UDP and by WebSocket. Ctrl-C stops it.\n", address->name,
           address->port);
    fflush(stdout);
    serve_udp(&server->timer);
    while (lws_service(server->web, 0) >= 0) {
    }
    lws_context_destroy(server->web);
    return tn_fail(error, TN_FAILED, "the relay's sockets have failed");
}

TnResult server_run(Address address, uint32_t most_rooms, TnError *error) {
    Server *server = calloc(1, sizeof *server);
    if (!server) {
        return tn_out_of_memory(error);
    }
    server->rooms.most = most_rooms;
    TnResult result = serve(server, &address, error);
    if (server->udp) {
        enet_host_destroy(server->udp);
    }
    free(server);
    return result;
}
