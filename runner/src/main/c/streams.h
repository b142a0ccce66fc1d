// The caller's standard streams, which the JVM uses through the launcher. If a server is lost, the
// call is made again, so its input is kept and its output is held back.
#ifndef HOSTGATE_STREAMS_H
#define HOSTGATE_STREAMS_H

#include <stdbool.h>

#include "message.h"

// Starts the input again, and drops the output that is held back.
void streams_rewind(void);

bool streams_have_read_input(void);

// Answers a MESSAGE_READ. With `keep`, the input can be sent again after a rewind.
bool streams_send_input(const struct link *link, bool keep);

// Holds back a MESSAGE_OUTPUT until streams_flush.
void streams_hold(const struct message *message);

// Fails if standard output cannot be written.
bool streams_flush(void);

#endif
