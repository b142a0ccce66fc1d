// Starts the command, in the sandbox or in place of the launcher.
#ifndef HOSTGATE_COMMAND_H
#define HOSTGATE_COMMAND_H

#include "message.h"
#include "signals.h"

// Takes a MESSAGE_EXEC, and the signal state that the command is to have.
_Noreturn void exec_command(const struct message *request, const struct signal_state *signals);

#endif
