/* net.relay: the share of one core that `tenon relay` takes for 200 rooms of four. Each guest sends
 * its host 60 packets a second, and gets as many back, which is twice the rate of a real match. */
#include "udp.h"

#include "../bench.h"

#include <signal.h>
#include <unistd.h>

enum { ROOMS = 200, SEATS = 4, RATE = 60, SECONDS = 5, PACKET_BYTES = 120 };

typedef struct Member {
    ENetHost *host;
    ENetPeer *relay;
    bool is_in;
} Member;

static Member members[ROOMS][SEATS];
static uint64_t sent, arrived;

static pid_t start_relay(ENetAddress *address) {
    int ends[2];
    bench_check(pipe(ends) == 0, "there is no pipe");
    pid_t relay = fork();
    if (relay == 0) {
        dup2(ends[1], STDOUT_FILENO);
        execl(BUILD_DIR "/tenon", "tenon", "relay", "127.0.0.1:0", NULL);
        _exit(1);
    }
    close(ends[1]);
    char said[200] = "";
    bench_check(read(ends[0], said, sizeof said - 1) > 0 && strchr(said, ':'),
                "the relay does not start");
    enet_address_set_host(address, "127.0.0.1");
    address->port = (uint16_t)strtol(strchr(said, ':') + 1, NULL, 10);
    return relay;
}

static void serve(uint32_t room, uint32_t seat) {
    Member *member = &members[room][seat];
    ENetEvent event;
    while (enet_host_service(member->host, &event, 0) > 0) {
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            uint8_t request[RELAY_HEADER + ROOM_NAME_LENGTH] = {seat ? RELAY_JOIN : RELAY_OPEN, 0,
                                                                (uint8_t)room};
            udp_welcome(member->relay);
            udp_send(member->relay, request, sizeof request, true);
        } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            member->is_in |= event.packet->data[0] == RELAY_ACCEPTED;
            arrived += event.packet->data[0] == RELAY_DATA;
            enet_packet_destroy(event.packet);
        }
    }
}

static void enter(uint32_t seat, const ENetAddress *address) {
    for (uint32_t room = 0; room < ROOMS; room++) {
        members[room][seat].host = udp_open(NULL, 1);
        bench_check(members[room][seat].host, "there are too few sockets");
        members[room][seat].relay =
            enet_host_connect(members[room][seat].host, address, CHANNELS, 0);
    }
    double began = bench_nanoseconds();
    for (uint32_t inside = 0; inside < ROOMS; usleep(1000)) {
        bench_check(bench_nanoseconds() - began < 2e10, "not all get in");
        inside = 0;
        for (uint32_t room = 0; room < ROOMS; room++) {
            serve(room, seat);
            inside += members[room][seat].is_in;
        }
    }
}

static void play_round(bool sends) {
    for (uint32_t room = 0; room < ROOMS; room++) {
        for (uint32_t seat = 1; sends && seat < SEATS; seat++) {
            uint8_t packet[PACKET_BYTES] = {RELAY_DATA, (uint8_t)(seat - 1)};
            udp_send(members[room][0].relay, packet, sizeof packet, false);
            udp_send(members[room][seat].relay, packet, sizeof packet, false);
            sent += 2;
        }
        for (uint32_t seat = 0; seat < SEATS; seat++) {
            serve(room, seat);
        }
    }
}

static double seconds_used_by(pid_t process) {
    clockid_t clock;
    struct timespec used;
    bench_check(clock_getcpuclockid(process, &clock) == 0 && clock_gettime(clock, &used) == 0,
                "the relay has ended");
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

int main(int argc, char **argv) {
    if (!bench_wanted(argc, argv, "net.relay")) {
        return 0;
    }
    ENetAddress address;
    pid_t relay = start_relay(&address);
    for (uint32_t seat = 0; seat < SEATS; seat++) {
        enter(seat, &address);
    }
    double began = bench_nanoseconds();
    double used = seconds_used_by(relay);
    for (uint32_t round = 1; round <= RATE * SECONDS; round++) {
        play_round(true);
        double early = began + round * 1e9 / RATE - bench_nanoseconds();
        usleep(early > 0 ? (useconds_t)(early / 1e3) : 0);
    }
    double seconds = (bench_nanoseconds() - began) / 1e9;
    used = seconds_used_by(relay) - used;
    usleep(100000);
    play_round(false);
    kill(relay, SIGTERM);
    fprintf(stderr, "net.relay: %.0f of %.0f packets arrived, in %.2f s\n", (double)arrived,
            (double)sent, seconds);
    bench_check((double)arrived > 0.999 * (double)sent, "packets were lost");
    /* By the time that the rounds stand for, in case this program could not keep their pace. */
    printf("{\"name\": \"net.relay\", \"unit\": \"cores\", \"tenon\": %.2f, \"peers\": {}}\n",
           used / SECONDS);
    return 0;
}
