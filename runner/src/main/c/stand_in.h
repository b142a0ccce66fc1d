// A command cannot see into another's sandbox. So that ps, kill and lsof still find the session's
// jobs, each of their processes has a stand-in with its number, its arguments and its ports. A
// stand-in is an ordinary process of the command's sandbox, and all it can do is report signals.
#ifndef HOSTGATE_STAND_IN_H
#define HOSTGATE_STAND_IN_H

#include <poll.h>
#include <stddef.h>
#include <sys/types.h>

#include "message.h"

enum { MAX_STAND_INS = 64 };

// In the sandbox

// Takes the memory of the init's own arguments, from which ps reads those of a stand-in.
void stand_in_reserve_title(char *start, size_t size);

// Takes a MESSAGE_STAND_IN with its descriptors, and makes the stand-in a child of the init.
void stand_in_start(const struct message *order);

// In the launcher

// Passes the JVM's MESSAGE_STAND_IN to the gate, with the descriptors of `opened` if it asks so.
void stand_ins_add(int gate, int pid_namespace, const struct message *order,
                   const struct message *opened);

// Takes the target of a SIGKILL that the command is sending, or 0 if that is not known.
void stand_ins_expect_kill(pid_t target);

// Fills in two events for each stand-in, and returns their number.
size_t stand_ins_events(struct pollfd *events);

// Passes signals on, and ends the stand-ins of processes that have ended.
void stand_ins_hear(const struct pollfd *events, size_t count);

// Passes on the last signals, and ends them all.
void stand_ins_release(void);

#endif
