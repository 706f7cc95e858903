/* `tenon serve`: a folder's files, on the loopback address, until Ctrl-C. */
#include "../commands.h"
#include "http_linux.h"
#include "os/file.h"
#include "os/thread.h"

#include <arpa/inet.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <tenon/log.h>
#include <unistd.h>

/* A browser opens six connections, and may leave some of them idle. */
enum { USUAL_PORT = 8000, WORKERS = 16, IDLE_SECONDS = 5 };

typedef struct Server {
    const char *named;
    long port; /* -1 if none was asked for */
    Path folder;
    int listener;
} Server;

static bool read_options(Server *server, int32_t count, const char *const *words) {
    static const char joined[] = "--port=";
    for (int32_t i = 0; i < count; i++) {
        bool is_joined = strncmp(words[i], joined, strlen(joined)) == 0;
        if (is_joined || (strcmp(words[i], "--port") == 0 && i + 1 < count)) {
            const char *number = is_joined ? words[i] + strlen(joined) : words[++i];
            char *end;
            server->port = strtol(number, &end, 10);
            if (*end || end == number || server->port < 0 || server->port > UINT16_MAX) {
                return false;
            }
        } else if (server->named || words[i][0] == '-') {
            return false;
        } else {
            server->named = words[i];
        }
    }
    return server->named != NULL;
}

static bool bind_to(int listener, long port) {
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    return bind(listener, (struct sockaddr *)&address, sizeof address) == 0;
}

/* A browser keeps saves by port, so the usual one comes first. */
static bool start_listening(Server *server) {
    int listener = server->listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    bool is_bound = server->port >= 0 ? bind_to(listener, server->port)
                                      : bind_to(listener, USUAL_PORT) || bind_to(listener, 0);
    struct sockaddr_in address = {0};
    if (!is_bound || listen(listener, SOMAXCONN) != 0 ||
        getsockname(listener, (struct sockaddr *)&address, &(socklen_t){sizeof address}) != 0) {
        return false;
    }
    server->port = ntohs(address.sin_port);
    return true;
}

static void serve_for_ever(void *data) {
    const Server *server = data;
    struct timeval patience = {.tv_sec = IDLE_SECONDS};
    for (;;) {
        int connection = accept(server->listener, NULL, NULL);
        if (connection >= 0) {
            setsockopt(connection, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
            http_answer(connection, server->folder.text);
            close(connection);
        }
    }
}

int32_t serve_command(const TnHost *host, int32_t count, const char *const *arguments) {
    Server server = {.port = -1};
    if (!read_options(&server, count, arguments)) {
        tn_log(host, TN_LOG_ERROR, "name one folder, as in `tenon serve my-game-web --port 8000`");
        return 2;
    }
    server.folder = os_real_path(server.named);
    if (!os_is_file(path_join(server.named, "index.html").text)) {
        tn_log(host, TN_LOG_ERROR,
               "%s: it has no index.html; `tenon pack GAME --target web -o DIR` writes one",
               server.named);
        return 1;
    }
    if (!start_listening(&server)) {
        tn_log(host, TN_LOG_ERROR, "cannot listen on port %ld: %s; choose another with --port",
               server.port, strerror(errno));
        return 1;
    }
    printf("Open this in a browser. Ctrl-C stops the server.\n\n  http://127.0.0.1:%ld/\n",
           server.port);
    fflush(stdout);
    OsThread workers[WORKERS];
    for (uint32_t i = 0; i < WORKERS; i++) {
        os_thread_start(&workers[i], serve_for_ever, &server, NULL);
    }
    serve_for_ever(&server);
    return 0;
}
