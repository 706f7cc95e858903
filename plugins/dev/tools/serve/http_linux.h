/* As much of HTTP as a browser needs to load a folder's files. */
#ifndef SERVE_HTTP_LINUX_H
#define SERVE_HTTP_LINUX_H

/* Reads one request from a connected socket, and answers it. `folder` is a real path. */
void http_answer(int connection, const char *folder);

#endif
