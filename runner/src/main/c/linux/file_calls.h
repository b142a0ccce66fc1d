// The system calls that change files, or read them by name: how they are trapped and decoded.
#ifndef HOSTGATE_FILE_CALLS_H
#define HOSTGATE_FILE_CALLS_H

#include <limits.h>
#include <linux/seccomp.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>
#include <time.h>

#include "../buffer.h"

// dev.hostgate.protocol.FileCall.Operation has the same order.
enum operation {
  OPERATION_READ,
  OPERATION_OPEN,
  OPERATION_MAKE_FOLDER,
  OPERATION_MAKE_NODE,
  OPERATION_SYMLINK,
  OPERATION_LINK,
  OPERATION_RENAME,
  OPERATION_UNLINK,
  OPERATION_REMOVE_FOLDER,
  OPERATION_TRUNCATE,
  OPERATION_SET_MODE,
  OPERATION_SET_OWNER,
  OPERATION_SET_TIMES,
  OPERATION_SET_ATTRIBUTE,
  OPERATION_REMOVE_ATTRIBUTE,
  OPERATION_ACCESS,
  OPERATION_BIND,
  OPERATION_CONNECT,
  OPERATION_MOUNT,
  // Not a system call: the last writer of a substitute file from the JVM has closed it.
  OPERATION_CLOSED,
};

// A path as the caller gave it. An empty one means the descriptor itself.
struct named_file {
  int descriptor;
  bool follows;
  char path[PATH_MAX];
};

// The supervisor's own copy of a call's arguments, which no thread of the caller can change.
struct file_call {
  uint64_t id;
  pid_t thread;
  enum operation operation;
  // The file that is changed or made. For a link or a rename it is the new name.
  struct named_file file;
  // The old name of those two. The path is also a symbolic link's text, or an attribute's name.
  struct named_file source;
  unsigned flags;
  // A mode, a length, an owner and a group, or a socket; or an attribute's address and size.
  uint64_t values[2];
  bool has_times;
  struct timespec times[2];
};

// Appends BPF that traps these calls, and goes on to the next instruction for any other.
void file_calls_append_filter(struct buffer *filter, bool every_read);

// Fails for any other call, and for arguments that the kernel will reject or that name no file.
bool file_call_decode(const struct seccomp_notif *trapped, struct file_call *call);

bool read_memory(pid_t thread, uint64_t address, void *place, size_t size);

#endif
