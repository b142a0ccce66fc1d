// A command cannot see into another command's sandbox. So that ps, kill and lsof still find the
// session's jobs, each of their processes has a proxy with the same id, arguments and ports. A
// proxy is an ordinary process in the command's sandbox, and all it can do is report signals.
#ifndef HOSTGATE_PROCESS_PROXY_H
#define HOSTGATE_PROCESS_PROXY_H

#include <poll.h>
#include <stddef.h>
#include <sys/types.h>

#include "message.h"

enum { MAX_PROCESS_PROXIES = 64 };

// In the sandbox

// Takes the memory of the init's own arguments, from which ps reads a proxy's arguments.
void process_proxy_reserve_title(char *start, size_t size);

// Takes a MESSAGE_PROCESS_PROXY with its descriptors, and starts the proxy as a child of the init.
void process_proxy_start(const struct message *request);

// In the launcher

// Passes the JVM's MESSAGE_PROCESS_PROXY to the process that waits to become the command. If the
// message asks for them, the descriptors of `opened` go with it.
void process_proxies_add(int command_socket, int pid_namespace, const struct message *request,
                         const struct message *opened);

// Takes the target of a SIGKILL that the command is sending, or 0 if that is not known.
void process_proxies_expect_kill(pid_t target);

// Fills in two poll events for each proxy, and returns their number.
size_t process_proxies_events(struct pollfd *events);

// Forwards signals, and ends the proxies of processes that have ended.
void process_proxies_handle_events(const struct pollfd *events, size_t count);

// Passes on the last signals, and ends them all.
void process_proxies_release(void);

#endif
