// Lets the call return while the sandbox goes on.
#ifndef HOSTGATE_DETACH_H
#define HOSTGATE_DETACH_H

#include <sys/types.h>

// Returns in a child that has left the caller's session and has none of its descriptors. That child
// is the launcher from then on. `program` is the sandbox program, which is killed because it also
// holds those descriptors.
void detach_from_caller(pid_t program);

// Makes the process that the caller waits for exit with this status.
void release_caller(int status);

#endif
