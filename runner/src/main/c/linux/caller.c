#include "caller.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/fsuid.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "../descriptors.h"
#include "../platform.h"

enum { PIDFD_OPEN = 434, PIDFD_GETFD = 438, PERMISSIONS = S_IRWXU | S_IRWXG | S_IRWXO };
enum { MAX_NAME_BYTES = 64, STATUS_BYTES = 4096, MAX_GROUPS = 256, OCTAL = 8, DECIMAL = 10 };

// One thread usually makes many calls in a row, so its /proc files stay open. Those of a thread
// that has ended give errors, even if another thread now has its id.
static struct {
  pid_t thread;
  int folder;
  int status;
} last = {0, -1, -1};

static struct {
  bool known;
  bool changed;
  uid_t user;
  gid_t group;
  mode_t umask;
  int group_count;
  gid_t groups[MAX_GROUPS];
} own;

// This process's folder of descriptors.
static int descriptors = -1;

static void open_afresh(pid_t thread) {
  char path[MAX_NAME_BYTES];
  close_descriptor(&last.folder);
  close_descriptor(&last.status);
  (void)snprintf(path, sizeof path, "/proc/%d", thread);
  last.thread = thread;
  last.folder = open(path, O_PATH | O_CLOEXEC);
}

static int folder_of(pid_t thread) {
  if (last.thread != thread) {
    open_afresh(thread);
  }
  return last.folder;
}

static int open_entry(pid_t thread, const char *name, int flags) {
  int fd = openat(folder_of(thread), name, flags | O_CLOEXEC);
  if (fd < 0 && errno != EACCES) {
    open_afresh(thread);
    fd = openat(last.folder, name, flags | O_CLOEXEC);
  }
  return fd;
}

static void name_link(int descriptor, char name[MAX_NAME_BYTES]) {
  if (descriptor == AT_FDCWD || descriptor == ROOT_FOLDER) {
    (void)snprintf(name, MAX_NAME_BYTES, "%s", descriptor == AT_FDCWD ? "cwd" : "root");
  } else {
    (void)snprintf(name, MAX_NAME_BYTES, "fd/%d", descriptor);
  }
}

static bool read_status(pid_t thread, char status[STATUS_BYTES]) {
  ssize_t size = last.thread == thread ? pread(last.status, status, STATUS_BYTES - 1, 0) : -1;
  if (size <= 0) {
    int fd = open_entry(thread, "status", O_RDONLY);
    close_descriptor(&last.status);
    last.status = fd;
    size = pread(fd, status, STATUS_BYTES - 1, 0);
  }
  status[size > 0 ? size : 0] = '\0';
  return size > 0;
}

// Returns the last number on a line. Of the four ids on a Uid or Gid line, that is the one used for
// files.
static unsigned long number_in(const char *status, const char *label, int base) {
  const char *line = strstr(status, label);
  const char *end = line == NULL ? NULL : strchr(line + 1, '\n');
  const char *tab = end == NULL ? NULL : memrchr(line, '\t', (size_t)(end - line));
  return tab == NULL ? ULONG_MAX : strtoul(tab + 1, NULL, base);
}

int caller_duplicate(pid_t thread, int descriptor) {
  char status[STATUS_BYTES];
  int process = read_status(thread, status)
                    ? (int)syscall(PIDFD_OPEN, number_in(status, "\nTgid:", DECIMAL), 0)
                    : -1;
  int fd = process < 0 ? -1 : (int)syscall(PIDFD_GETFD, process, descriptor, 0);
  close_descriptor(&process);
  return fd;
}

// A program that forbids inspection, as gpg does, has a /proc/PID/fd that belongs to root, so its
// descriptor is duplicated instead.
int caller_open(pid_t thread, int descriptor) {
  char name[MAX_NAME_BYTES];
  name_link(descriptor, name);
  int fd = open_entry(thread, name, O_PATH);
  return fd < 0 && errno == EACCES ? caller_duplicate(thread, descriptor) : fd;
}

static bool read_link(int folder, const char *name, char path[PATH_MAX]) {
  ssize_t size = readlinkat(folder, name, path, PATH_MAX - 1);
  path[size > 0 ? size : 0] = '\0';
  return size < PATH_MAX - 1 && path[0] == '/';
}

void platform_forget_own_process(void) { close_descriptor(&descriptors); }

bool own_path(int descriptor, char path[PATH_MAX]) {
  if (descriptors < 0) {
    descriptors = open("/proc/self/fd", O_PATH | O_CLOEXEC);
  }
  char name[MAX_NAME_BYTES];
  (void)snprintf(name, sizeof name, "%d", descriptor);
  return read_link(descriptors, name, path);
}

bool caller_path(pid_t thread, int descriptor, char path[PATH_MAX]) {
  char name[MAX_NAME_BYTES];
  name_link(descriptor, name);
  if (read_link(folder_of(thread), name, path)) {
    return true;
  }
  int fd = caller_open(thread, descriptor);
  bool found = fd >= 0 && own_path(fd, path);
  close_descriptor(&fd);
  return found;
}

// The link in /proc has the permissions that the descriptor was opened with.
bool caller_writes_to(pid_t thread, int descriptor) {
  char name[MAX_NAME_BYTES];
  name_link(descriptor, name);
  struct stat link;
  return descriptor >= 0 && fstatat(folder_of(thread), name, &link, AT_SYMLINK_NOFOLLOW) == 0 &&
         (link.st_mode & S_IWUSR) != 0;
}

void caller_program(pid_t thread, char *name, size_t size) {
  memset(name, 0, size);
  int fd = open_entry(thread, "cmdline", O_RDONLY);
  if (fd >= 0) {
    (void)read_some(fd, name, size - 1);
  }
  close_descriptor(&fd);
}

mode_t caller_umask(pid_t thread) {
  char status[STATUS_BYTES];
  (void)read_status(thread, status);
  return (mode_t)number_in(status, "\nUmask:", OCTAL) & PERMISSIONS;
}

static bool become(const char *status, uid_t user, gid_t group) {
  gid_t groups[MAX_GROUPS];
  size_t count = 0;
  const char *line = strstr(status, "\nGroups:\t");
  const char *at = line == NULL ? "" : line + strlen("\nGroups:\t");
  while (*at >= '0' && *at <= '9' && count < MAX_GROUPS) {
    char *end = NULL;
    groups[count++] = (gid_t)strtoul(at, &end, DECIMAL);
    at = end + (*end == ' ');
  }
  own.group_count = getgroups(MAX_GROUPS, own.groups);
  own.changed = true;
  // Root of a user namespace may be forbidden to set groups, and then the caller is too.
  (void)syscall(SYS_setgroups, count, groups);
  (void)setfsgid(group);
  (void)setfsuid(user);
  return (uid_t)setfsuid(user) == user;
}

// The umask is not restored afterwards, since this process sets the mode of its own files
// explicitly.
bool caller_assume_rights(pid_t thread, bool creates) {
  if (!own.known) {
    own.known = true;
    own.user = geteuid();
    own.group = getegid();
    own.umask = (mode_t)-1;
  }
  char status[STATUS_BYTES];
  if (own.user != 0 && !creates) {
    return true;
  }
  if (!read_status(thread, status)) {
    return false;
  }
  mode_t mask = (mode_t)number_in(status, "\nUmask:", OCTAL) & PERMISSIONS;
  if (mask != own.umask) {
    own.umask = mask;
    umask(mask);
  }
  uid_t user = (uid_t)number_in(status, "\nUid:", DECIMAL);
  gid_t group = (gid_t)number_in(status, "\nGid:", DECIMAL);
  return own.user != 0 || (user == 0 && group == own.group) || become(status, user, group);
}

void caller_drop_rights(void) {
  int error = errno;
  if (own.changed) {
    (void)setfsuid(own.user);
    (void)setfsgid(own.group);
    (void)syscall(SYS_setgroups, own.group_count < 0 ? 0 : own.group_count, own.groups);
    own.changed = false;
  }
  errno = error;
}
