// What the supervisor learns from /proc about the thread whose call it has trapped.
#ifndef HOSTGATE_CALLER_H
#define HOSTGATE_CALLER_H

#include <limits.h>
#include <stdbool.h>
#include <sys/types.h>

// Means the thread's root folder where a descriptor is expected, as AT_FDCWD means its working
// folder.
enum { ROOT_FOLDER = -1000 };

// Returns an O_PATH descriptor for the file that one of the thread's descriptors is open on.
int caller_open(pid_t thread, int descriptor);

// Gives the path of that file, as the sandbox names it.
bool caller_path(pid_t thread, int descriptor, char path[PATH_MAX]);

// Gives the path of a descriptor of this process.
bool own_path(int descriptor, char path[PATH_MAX]);

// Returns a duplicate of one of the thread's descriptors.
int caller_duplicate(pid_t thread, int descriptor);

bool caller_writes_to(pid_t thread, int descriptor);

// Gives the first argument of the thread's program, or an empty text.
void caller_program(pid_t thread, char *name, size_t size);

mode_t caller_umask(pid_t thread);

// Takes on the thread's umask if the call creates a file. As root, it also takes on the thread's
// file-system user and groups.
bool caller_assume_rights(pid_t thread, bool creates);
void caller_drop_rights(void);

#endif
