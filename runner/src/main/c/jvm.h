// The connection to the JVM that answers this call: the server, or one of the call's own.
#ifndef HOSTGATE_JVM_H
#define HOSTGATE_JVM_H

#include <stdbool.h>

#include "message.h"

// Takes a connection to the server.
const struct link *jvm_use_server(int fd);

// Starts a JVM that has the caller's descriptors. A detached one outlasts signals and the launcher
// itself, so that it can serve a command that traps Ctrl-C, and clean up after one that is killed.
const struct link *jvm_start_own(bool detached);

bool jvm_is_server(void);

// Tells whether the JVM is a server that has been stopped by a signal. Later calls will then start
// another.
bool jvm_is_stopped(void);

// Closes the connection, and ends a JVM of the call's own.
void jvm_disconnect(void);

#endif
