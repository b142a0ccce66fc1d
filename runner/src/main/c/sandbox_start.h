// Starts the sandbox program, with this program as its first process.
#ifndef HOSTGATE_SANDBOX_START_H
#define HOSTGATE_SANDBOX_START_H

#include <sys/types.h>

#include "message.h"

// The fields of MESSAGE_SANDBOX, as in dev.hostgate.protocol.SandboxStart.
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

// Takes a MESSAGE_SANDBOX, connects `init` to the first process, and returns the sandbox program.
pid_t sandbox_start(struct link *init, const struct message *request);

#endif
