#include "http_linux.h"

#include "ascii.h"
#include "os/file.h"

#include <ctype.h>
#include <stdlib.h>
#include <sys/socket.h>

enum { LONGEST_REQUEST = 16384 };

static const char *type_of(const char *path) {
    static const char *const types[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".js", "text/javascript"},
                                           {".mjs", "text/javascript"},
                                           {".css", "text/css"},
                                           {".wasm", "application/wasm"},
                                           {".json", "application/json"},
                                           {".txt", "text/plain; charset=utf-8"},
                                           {".png", "image/png"},
                                           {".jpg", "image/jpeg"},
                                           {".svg", "image/svg+xml"}};
    const char *extension = strrchr(path_name(path), '.');
    for (uint32_t i = 0; extension && i < TN_COUNT(types); i++) {
        if (ascii_same(extension, types[i][0])) {
            return types[i][1];
        }
    }
    return "application/octet-stream";
}

static void send_all(int connection, const char *bytes, size_t length) {
    while (length > 0) {
        ssize_t sent = send(connection, bytes, length, MSG_NOSIGNAL);
        if (sent < 0) {
            return;
        }
        bytes += sent;
        length -= (size_t)sent;
    }
}

/* `more` is further lines of the header. */
static void send_header(int connection, const char *status, size_t length, const char *more) {
    Path header = path_of("HTTP/1.1 %s\r\nContent-Length: %zu\r\nCache-Control: no-store\r\n"
                          "Connection: close\r\n%s\r\n",
                          status, length, more);
    send_all(connection, header.text, strlen(header.text));
}

static bool read_request(int connection, char request[LONGEST_REQUEST]) {
    size_t length = 0;
    request[0] = '\0';
    while (!strstr(request, "\r\n\r\n")) {
        ssize_t got = recv(connection, request + length, LONGEST_REQUEST - 1 - length, 0);
        if (got <= 0) {
            return false;
        }
        length += (size_t)got;
        request[length] = '\0';
    }
    return true;
}

/* Another site's page could otherwise give its own name this address, and read the files. */
static bool is_for_this_machine(const char *request) {
    const char *line = strcasestr(request, "\r\nHost:");
    const char *host = line ? line + strlen("\r\nHost:") : "localhost";
    host += strspn(host, " ");
    Path name = path_of("%.*s", (int)strcspn(host, ":\r"), host);
    return strcmp(name.text, "127.0.0.1") == 0 || ascii_same(name.text, "localhost");
}

static Path unescape(const char *target) {
    Path path = {""};
    for (size_t length = 0; *target && length + 1 < sizeof path.text; length++) {
        bool is_escape = target[0] == '%' && isxdigit((unsigned char)target[1]) &&
                         isxdigit((unsigned char)target[2]);
        path.text[length] = *target;
        if (is_escape) {
            path.text[length] = (char)strtol((char[]){target[1], target[2], 0}, NULL, 16);
        }
        target += is_escape ? 3 : 1;
    }
    return path;
}

/* "" for what is hidden, or is outside the folder by `..` or through a link. */
static Path find_file(const char *folder, const char *path) {
    Path file = os_real_path(path_of("%s%s", folder, path).text);
    size_t length = strlen(folder);
    bool is_inside =
        strncmp(file.text, folder, length) == 0 && (file.text[length] == '/' || !file.text[length]);
    return is_inside && !strstr(path, "/.") ? file : (Path){""};
}

static void send_file(int connection, const char *file, bool with_body) {
    char *bytes;
    size_t length;
    if (os_file_info(file).kind != OS_PLAIN_FILE ||
        os_read(file, SIZE_MAX, &bytes, &length, NULL) != TN_OK) {
        send_header(connection, "404 Not Found", 0, "");
        return;
    }
    send_header(connection, "200 OK", length, path_of("Content-Type: %s\r\n", type_of(file)).text);
    send_all(connection, bytes, with_body ? length : 0);
    free(bytes);
}

/* A folder's page finds its files only if its address ends in a slash. */
static void send_target(int connection, const char *folder, const char *target, bool with_body) {
    Path path = unescape(target);
    if (!os_is_folder(find_file(folder, path.text).text)) {
        send_file(connection, find_file(folder, path.text).text, with_body);
    } else if (*path_name(target)) {
        send_header(connection, "302 Found", 0,
                    path_of("Location: ./%s/\r\n", path_name(target)).text);
    } else {
        send_file(connection, find_file(folder, path_join(path.text, "index.html").text).text,
                  with_body);
    }
}

void http_answer(int connection, const char *folder) {
    char request[LONGEST_REQUEST];
    if (!read_request(connection, request)) {
        return;
    }
    bool is_get = strncmp(request, "GET /", strlen("GET /")) == 0;
    if (!is_get && strncmp(request, "HEAD /", strlen("HEAD /")) != 0) {
        send_header(connection, "405 Method Not Allowed", 0, "Allow: GET, HEAD\r\n");
    } else if (!is_for_this_machine(request)) {
        send_header(connection, "403 Forbidden", 0, "");
    } else {
        const char *target = strchr(request, '/');
        Path path = path_of("%.*s", (int)strcspn(target, " ?\r\n"), target);
        send_target(connection, folder, path.text, is_get);
    }
}
