// The first process in the sandbox. It starts the command, forwards signals to it, reports its
// status, and ends the sandbox when the command or the launcher has ended.
#ifndef HOSTGATE_INIT_H
#define HOSTGATE_INIT_H

#define INIT_OPTION "--sandbox-init"

// Takes the socket that leads to the launcher.
_Noreturn void run_init(int launcher);

#endif
