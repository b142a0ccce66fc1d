// The command's trapped calls that wait for the JVM.
#ifndef HOSTGATE_TRAPS_H
#define HOSTGATE_TRAPS_H

#include <stdbool.h>

#include "buffer.h"
#include "message.h"
#include "platform.h"

struct traps {
  // Reports the calls, or is -1.
  int watch;
  // Whether a call on a file waits. No other is taken meanwhile.
  bool asking;
  // The ids of the calls on sockets that wait.
  struct buffer waiting;
  // The last of those, into which its report points.
  struct attempt attempt;
};

// Takes what poll has said of the watch and of platform_file_closings. Returns whether it has
// filled in a report for the JVM.
bool traps_take(struct traps *traps, short watch_events, short closing_events,
                struct message *report);

// These take the field of a MESSAGE_RESUME, and a MESSAGE_DECISION.
void traps_resume(struct traps *traps, struct bytes id);
void traps_settle(struct traps *traps, const struct message *decision);

// Settles all that wait, as far as that is safe without the JVM.
void traps_lose_jvm(struct traps *traps);

#endif
