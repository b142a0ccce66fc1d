// Lets a script in the sandbox talk to a Unix socket, which bash cannot do by itself.
#ifndef HOSTGATE_RELAY_H
#define HOSTGATE_RELAY_H

#define RELAY_OPTION "--relay"

// Sends all of standard input to the socket, and then copies the answer to standard output.
_Noreturn void run_relay(const char *path);

#endif
