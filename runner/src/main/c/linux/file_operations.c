#include "file_operations.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "../descriptors.h"
#include "caller.h"
#include "landlock.h"

enum { FACCESSAT2 = 439, MAX_NAME_BYTES = 64, MAX_ATTRIBUTE_BYTES = 65536, DECIMAL = 10 };
enum { NO_REPLACE = 1, EXCHANGE = 2 };

static int refuse(int error) {
  errno = error;
  return -1;
}

static int close_and_return(int fd, int result) {
  int error = errno;
  close_descriptor(&fd);
  errno = error;
  return result;
}

// Opens a regular file without blocking, since a FIFO may have replaced it.
static int open_regular(const struct location *file, unsigned flags, mode_t mode) {
  bool is_new = (flags & O_CREAT) != 0 && (flags & O_EXCL) != 0;
  unsigned added = O_CLOEXEC | O_NOFOLLOW | O_NOCTTY | (is_new ? 0 : O_NONBLOCK);
  int fd = openat(file->folder, file->name, (int)(flags | added), mode);
  if (fd < 0 || is_new) {
    return fd;
  }
  struct stat opened;
  if (fstat(fd, &opened) < 0 || !S_ISREG(opened.st_mode)) {
    return close_and_return(fd, refuse(EACCES));
  }
  (void)fcntl(fd, F_SETFL, flags & ~(unsigned)O_ASYNC);
  return fd;
}

static int truncate_file(const struct file_call *call, const struct location *file) {
  int fd = open_regular(file, O_WRONLY, 0);
  return fd < 0 ? -1 : close_and_return(fd, ftruncate(fd, (off_t)call->values[0]));
}

// Refuses devices, since root's launcher has rights that the sandbox lacks.
static int make_node(const struct file_call *call, const struct location *file) {
  mode_t mode = (mode_t)call->values[0];
  return S_ISCHR(mode) || S_ISBLK(mode) ? refuse(EPERM)
                                        : mknodat(file->folder, file->name, mode, 0);
}

static int change_attribute(const struct file_call *call, const char *path) {
  static char value[MAX_ATTRIBUTE_BYTES];
  const char *name = call->source.path;
  if (strncmp(name, "trusted.", strlen("trusted.")) == 0 ||
      (strncmp(name, "security.", strlen("security.")) == 0 &&
       strcmp(name, "security.capability") != 0)) {
    return refuse(EPERM);
  }
  if (call->operation == OPERATION_REMOVE_ATTRIBUTE) {
    return removexattr(path, name);
  }
  size_t size = call->values[1];
  if (size > sizeof value || !read_memory(call->thread, call->values[0], value, size)) {
    return refuse(size > sizeof value ? E2BIG : EFAULT);
  }
  return setxattr(path, name, value, size, (int)call->flags);
}

// Goes through a descriptor, since these calls have no variant that takes a folder and does not
// follow a link.
static int change_through_descriptor(const struct file_call *call, const struct location *file) {
  int fd = openat(file->folder, file->name, O_PATH | O_NOFOLLOW | O_CLOEXEC);
  struct stat opened;
  if (fd < 0 || fstat(fd, &opened) < 0) {
    return close_and_return(fd, -1);
  }
  if (S_ISLNK(opened.st_mode)) {
    return close_and_return(fd, refuse(EOPNOTSUPP));
  }
  char path[MAX_NAME_BYTES];
  (void)snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
  return close_and_return(fd, call->operation == OPERATION_SET_MODE
                                  ? chmod(path, (mode_t)call->values[0])
                                  : change_attribute(call, path));
}

// A socket reports the path that it was bound by, so the caller's own is used where Landlock can
// keep that from leading anywhere else.
static int bind_in_child(const struct file_call *call, const struct location *file, int socket,
                         const char *start) {
  bool whole = (call->file.path[0] == '/' || chdir(start) == 0) &&
               landlock_confine_new_sockets(file->folder);
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  const char *path = whole ? call->file.path : file->name;
  memcpy(address.sun_path, path, strnlen(path, sizeof address.sun_path));
  bool bound = (whole || fchdir(file->folder) == 0) &&
               bind(socket, (struct sockaddr *)&address, sizeof address) == 0;
  return bound ? 0 : errno;
}

static int bind_socket(const struct file_call *call, const struct location *file) {
  char start[PATH_MAX];
  int socket = caller_duplicate(call->thread, (int)call->values[0]);
  if (socket < 0 || !caller_path(call->thread, AT_FDCWD, start)) {
    return close_and_return(socket, -1);
  }
  pid_t child = fork();
  if (child == 0) {
    _exit(caller_assume_rights(call->thread, true) ? bind_in_child(call, file, socket, start)
                                                   : EACCES);
  }
  int status = 0;
  while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  if (child < 0 || !WIFEXITED(status)) {
    return close_and_return(socket, refuse(ENOMEM));
  }
  return close_and_return(socket, WEXITSTATUS(status) == 0 ? 0 : refuse(WEXITSTATUS(status)));
}

static int make_call(const struct file_call *call, const struct location *file,
                     const struct location *source) {
  int folder = file->folder;
  const char *name = file->name;
  switch (call->operation) {
    case OPERATION_READ:
    case OPERATION_OPEN:
      return open_regular(file, call->flags, (mode_t)call->values[0]);
    case OPERATION_MAKE_FOLDER:
      return mkdirat(folder, name, (mode_t)call->values[0]);
    case OPERATION_MAKE_NODE:
      return make_node(call, file);
    case OPERATION_SYMLINK:
      return symlinkat(call->source.path, folder, name);
    case OPERATION_LINK:
      return linkat(source->folder, source->name, folder, name, 0);
    case OPERATION_RENAME:
      return (call->flags & ~(unsigned)(NO_REPLACE | EXCHANGE)) != 0
                 ? refuse(EINVAL)
                 : (int)syscall(SYS_renameat2, source->folder, source->name, folder, name,
                                call->flags);
    case OPERATION_UNLINK:
      return unlinkat(folder, name, 0);
    case OPERATION_REMOVE_FOLDER:
      return unlinkat(folder, name, AT_REMOVEDIR);
    case OPERATION_TRUNCATE:
      return truncate_file(call, file);
    case OPERATION_SET_OWNER:
      return fchownat(folder, name, (uid_t)call->values[0], (gid_t)call->values[1],
                      AT_SYMLINK_NOFOLLOW);
    case OPERATION_SET_TIMES:
      return utimensat(folder, name, call->has_times ? call->times : NULL, AT_SYMLINK_NOFOLLOW);
    case OPERATION_ACCESS:
      return (int)syscall(FACCESSAT2, folder, name, call->values[0],
                          AT_EACCESS | AT_SYMLINK_NOFOLLOW);
    case OPERATION_SET_MODE:
    case OPERATION_SET_ATTRIBUTE:
    case OPERATION_REMOVE_ATTRIBUTE:
      return change_through_descriptor(call, file);
    default:
      return refuse(EINVAL);
  }
}

int perform_file_call(const struct file_call *call, const struct location *file,
                      const struct location *source) {
  if (call->operation == OPERATION_BIND) {
    return bind_socket(call, file);
  }
  bool creates = call->operation == OPERATION_MAKE_FOLDER ||
                 call->operation == OPERATION_MAKE_NODE || call->operation == OPERATION_OPEN;
  int result =
      caller_assume_rights(call->thread, creates) ? make_call(call, file, source) : refuse(EACCES);
  caller_drop_rights();
  return result;
}

int perform_link_of_unnamed(const struct file_call *call, const struct location *file) {
  const char *number = strrchr(call->source.path, '/');
  int descriptor =
      number == NULL ? call->source.descriptor : (int)strtol(number + 1, NULL, DECIMAL);
  bool by_descriptor = call->source.path[0] == '\0' || strstr(call->source.path, "/fd/") != NULL;
  if (!by_descriptor) {
    return refuse(ENOENT);
  }
  int fd = caller_open(call->thread, descriptor);
  struct stat opened;
  if (fd < 0 || fstat(fd, &opened) < 0 || opened.st_nlink != 0) {
    return close_and_return(fd, refuse(EXDEV));
  }
  char path[MAX_NAME_BYTES];
  (void)snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
  return close_and_return(fd, linkat(AT_FDCWD, path, file->folder, file->name, AT_SYMLINK_FOLLOW));
}
