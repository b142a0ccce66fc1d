// Finds or starts the resident JVM. dev.hostgate.server.ServerFolder describes its folder.
#ifndef HOSTGATE_SERVER_H
#define HOSTGATE_SERVER_H

#include <stdbool.h>
#include <sys/un.h>

// No variable moves this folder, so it is the one that every sandbox hides. The caller frees it.
char *server_runtime_folder(void);

struct sockaddr_un server_address(const char *path);
#include <sys/types.h>

// Returns a connection to the server of this installation that sees the files and the network which
// this process sees, and has its rights; or -1.
int server_connect(void);

// Tells whether a server could be started, which it cannot inside the sandbox.
bool server_has_folder(void);

// As server_connect, but starts one if there is none. The installation must have been prepared.
int server_connect_or_start(void);

// Keeps later calls away from the server, if its socket is still the one that was connected to.
void server_retire(void);

#endif
