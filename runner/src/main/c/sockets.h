// Opens sockets and the tun device in this process's network namespace, for the JVM.
#ifndef HOSTGATE_SOCKETS_H
#define HOSTGATE_SOCKETS_H

#include "message.h"

bool open_needs_privileges(const struct message *request);

// Returns the path of the network namespace to open it in, or an empty one for the sandbox's.
const char *open_other_namespace(const struct message *request);

bool open_makes_tunnel(const struct message *request);

// Answers a MESSAGE_OPEN with a MESSAGE_OPENED. If `error` is not 0, every item fails with it.
bool open_and_reply(const struct link *link, const struct message *request, int error);

#endif
