// Runs a command in the sandbox, and stands in for it towards the caller.
//
//   launcher ── sandbox program ── init (this program again) ── the command
#ifndef HOSTGATE_SUPERVISOR_H
#define HOSTGATE_SUPERVISOR_H

#include <stdbool.h>

#include "message.h"

enum {
  SANDBOX_ARGUMENTS,
  SANDBOX_FILTER,
  SANDBOX_WATCHING_FILTER,
  SANDBOX_BARE_NAMESPACE,
  SANDBOX_CAPABILITIES,
  SANDBOX_RECOVERY,
  SANDBOX_LOSS_NOTE,
  SANDBOX_FILE_RULES,
  SANDBOX_LATER_FILES,
  SANDBOX_FIRST_PID,
};

struct sandbox_outcome {
  bool command_started;
  // As a shell reports it.
  int status;
  // The signal that ended the command or called its start off, or 0.
  int signal;
  // Whether the JVM was lost before it could be told of the end. A command's caller has been told
  // so.
  bool jvm_lost;
};

// Takes a MESSAGE_SANDBOX, and returns when the sandbox has ended and the JVM has been told.
struct sandbox_outcome supervise(const struct link *jvm, const struct message *order);

void say_jvm_is_lost(const struct message *order);

#endif
