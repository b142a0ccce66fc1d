#ifndef HOSTGATE_FILE_SUPERVISOR_H
#define HOSTGATE_FILE_SUPERVISOR_H

#include <linux/seccomp.h>

#include "../platform.h"

// Returns TRAP_OTHER if the call names no file, and has not been dealt with.
enum trap_outcome supervise_file_call(int notify_fd, const struct seccomp_notif *trapped);

#endif
