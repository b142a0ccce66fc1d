// Locks that the JVM asks for. They last as long as the sandbox, even if the JVM ends first.
#ifndef HOSTGATE_LOCKS_H
#define HOSTGATE_LOCKS_H

#include "buffer.h"
#include "message.h"

// Answers a MESSAGE_LOCK.
bool lock_and_reply(const struct link *link, const struct message *request);

// Appends the descriptor of each lock, as an int.
void locks_list(struct buffer *descriptors);

// Lets go of the locks, also for the processes that have inherited them.
void locks_release(void);

void locks_close(void);

#endif
