// Runs a command in the sandbox, and behaves like that command towards the caller.
//
//   launcher ── sandbox program ── init (this program again) ── the command
#ifndef HOSTGATE_SUPERVISOR_H
#define HOSTGATE_SUPERVISOR_H

#include <stdbool.h>

#include "message.h"
#include "sandbox_start.h"

struct sandbox_outcome {
  bool command_started;
  // As a shell reports it.
  int status;
  // The signal that ended the command or cancelled its start, or 0.
  int signal;
  // Whether the JVM was lost before it could be told of the end. If the command had started, the
  // caller has been told so.
  bool jvm_lost;
};

// Takes a MESSAGE_SANDBOX, and returns when the sandbox has ended and the JVM has been told.
struct sandbox_outcome supervise(const struct link *jvm, const struct message *request);

void say_jvm_is_lost(const struct message *request);

#endif
