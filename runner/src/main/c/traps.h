// The command's trapped calls that wait for the JVM.
#ifndef HOSTGATE_TRAPS_H
#define HOSTGATE_TRAPS_H

#include <stdbool.h>

#include "buffer.h"
#include "message.h"
#include "platform.h"

struct traps {
  // The descriptor that reports the calls, or -1.
  int notify_fd;
  // Whether a call on a file is waiting. No other call is taken meanwhile.
  bool asking;
  // The ids of the calls on sockets that wait.
  struct buffer waiting;
  // The last of those, into which its report points.
  struct attempt attempt;
};

// Takes what poll has said of notify_fd and of platform_closed_files_descriptor. Returns whether it
// has filled in a report for the JVM.
bool traps_take(struct traps *traps, short notify_events, short closed_file_events,
                struct message *report);

// These take the field of a MESSAGE_RESUME, and a MESSAGE_DECISION.
void traps_resume(struct traps *traps, struct bytes id);
void traps_settle(struct traps *traps, const struct message *decision);

// Answers all waiting calls, as far as that is safe without the JVM.
void traps_handle_lost_jvm(struct traps *traps);

#endif
