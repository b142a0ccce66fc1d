#include "location.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "../descriptors.h"
#include "../file_rules.h"
#include "caller.h"

enum { OPENAT2 = 437, NO_SYMLINKS = 0x04, IN_ROOT = 0x10 };
enum { MAX_LINKS = 40, RETRIES = 100, DECIMAL = 10 };

static const char DELETED[] = " (deleted)";

// Retries, since the kernel fails a lookup with ".." whenever anything on the machine is renamed
// meanwhile.
static int open_folder(int start, const char *path, uint64_t resolve) {
  uint64_t how[] = {O_PATH | O_DIRECTORY | O_CLOEXEC, 0, resolve};
  long fd = -1;
  for (int tries = 0; tries < RETRIES; tries++) {
    fd = syscall(OPENAT2, start, path, how, sizeof how);
    if (fd >= 0 || errno != EAGAIN) {
      break;
    }
  }
  return (int)fd;
}

static bool append_name(char path[PATH_MAX], const char *name) {
  size_t size = strcmp(path, "/") == 0 ? 0 : strlen(path);
  return (size_t)snprintf(path + size, PATH_MAX - size, "/%s", name) < PATH_MAX - size;
}

// Opens a folder as the caller sees it. An absolute link must start at the caller's root, not at
// this process's.
static int open_in_view(pid_t thread, int descriptor, const char *folder) {
  bool absolute = folder[0] == '/';
  int start = caller_open(thread, absolute ? ROOT_FOLDER : descriptor);
  if (start < 0 || folder[0] == '\0') {
    errno = EBADF;
    return start;
  }
  int fd = open_folder(start, folder, absolute ? IN_ROOT : NO_SYMLINKS);
  char whole[PATH_MAX];
  if (fd < 0 && errno == ELOOP && !absolute && own_path(start, whole) &&
      append_name(whole, folder)) {
    close(start);
    start = caller_open(thread, ROOT_FOLDER);
    fd = open_folder(start, whole, IN_ROOT);
  }
  int error = errno;
  close_descriptor(&start);
  errno = error;
  return fd;
}

// Rewrites a path through /proc/self as the caller's descriptor, since "self" would be the
// supervisor.
static void resolve_own_descriptor(struct named_file *file) {
  static const char *const PREFIXES[] = {"/proc/self/fd/", "/proc/thread-self/fd/", "/dev/fd/",
                                         "/proc/self/cwd/"};
  for (size_t at = 0; at < sizeof PREFIXES / sizeof *PREFIXES; at++) {
    size_t size = strlen(PREFIXES[at]);
    if (strncmp(file->path, PREFIXES[at], size) != 0) {
      continue;
    }
    char *rest = file->path + size;
    bool numbered = strstr(PREFIXES[at], "fd/") != NULL;
    int descriptor = numbered ? (int)strtol(rest, &rest, DECIMAL) : AT_FDCWD;
    if (!numbered || *rest == '/' || (*rest == '\0' && file->follows)) {
      rest += strspn(rest, "/");
      file->descriptor = descriptor;
      memmove(file->path, rest, strlen(rest) + 1);
    }
    return;
  }
}

static bool is_deleted(const char *path) {
  size_t size = strlen(path);
  return size >= strlen(DELETED) && strcmp(path + size - strlen(DELETED), DELETED) == 0;
}

// A descriptor that is open for writing is on a writable mount already.
static bool name_descriptor(pid_t thread, struct named_file *file) {
  file->follows = false;
  return !caller_writes_to(thread, file->descriptor) &&
         caller_path(thread, file->descriptor, file->path) && !is_deleted(file->path);
}

static bool name_folder(pid_t thread, struct named_file *file) {
  int folder = open_in_view(thread, file->descriptor, file->path);
  bool named = folder >= 0 && own_path(folder, file->path) && strcmp(file->path, "/") != 0;
  close_descriptor(&folder);
  return named;
}

static bool strip_slashes(char *path) {
  size_t size = strlen(path);
  bool any = false;
  for (; size > 1 && path[size - 1] == '/'; size--) {
    path[size - 1] = '\0';
    any = true;
  }
  return any;
}

static bool is_in_system_folder(pid_t thread, int descriptor, const char *folder) {
  char path[PATH_MAX] = "";
  if ((folder[0] != '/' && !caller_path(thread, descriptor, path)) || !append_name(path, folder)) {
    return true;
  }
  normalize_path(path);
  return strncmp(path, "/proc/", strlen("/proc/")) == 0 ||
         strncmp(path, "/dev/", strlen("/dev/")) == 0;
}

// Finds the last name of the path, and does not follow it.
static bool find_entry(pid_t thread, struct named_file *file, struct location *location) {
  char *slash = strrchr(file->path, '/');
  const char *name = slash == NULL ? file->path : slash + 1;
  if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0 || name[0] == '\0') {
    if (!file->follows || !name_folder(thread, file)) {
      return false;
    }
    slash = strrchr(file->path, '/');
    name = slash == NULL ? file->path : slash + 1;
  }
  if (slash != NULL) {
    *slash = '\0';
  }
  const char *folder = slash == NULL ? "" : file->path;
  location->folder = open_in_view(thread, file->descriptor, slash == file->path ? "/" : folder);
  // In /proc and /dev, much exists only for the caller.
  location->lacks_folder = location->folder < 0 && errno == ENOENT &&
                           !is_in_system_folder(thread, file->descriptor, folder);
  if (location->folder < 0 || !own_path(location->folder, location->path) ||
      !append_name(location->path, name)) {
    close_descriptor(&location->folder);
    return false;
  }
  location->name = strrchr(location->path, '/') + 1;
  struct stat entry;
  bool exists = fstatat(location->folder, name, &entry, AT_SYMLINK_NOFOLLOW) == 0;
  location->type = exists ? entry.st_mode & S_IFMT : 0;
  return true;
}

static bool follow_link(struct location *location, struct named_file *file) {
  char target[PATH_MAX];
  ssize_t size = readlinkat(location->folder, location->name, target, sizeof target - 1);
  close_descriptor(&location->folder);
  target[size > 0 ? size : 0] = '\0';
  int kept = target[0] == '/' ? 0 : (int)(location->name - location->path);
  return size > 0 &&
         snprintf(file->path, PATH_MAX, "%.*s%s", kept, location->path, target) < PATH_MAX;
}

bool location_find(pid_t thread, const struct named_file *file, struct location *location) {
  struct named_file next;
  next.descriptor = file->descriptor;
  next.follows = file->follows;
  memcpy(next.path, file->path, strlen(file->path) + 1);
  close_descriptor(&location->folder);
  location->by_descriptor = location->ends_with_slash = location->on_machine =
      location->lacks_folder = false;
  for (int links = 0; links < MAX_LINKS; links++) {
    resolve_own_descriptor(&next);
    location->ends_with_slash |= strip_slashes(next.path);
    location->by_descriptor |= next.path[0] == '\0';
    if ((next.path[0] == '\0' && !name_descriptor(thread, &next)) ||
        !find_entry(thread, &next, location)) {
      return false;
    }
    if (location->type != S_IFLNK || !next.follows) {
      return true;
    }
    if (!follow_link(location, &next)) {
      return false;
    }
  }
  return false;
}

static int open_on_machine(const struct location *location) {
  char folder[PATH_MAX];
  size_t size = (size_t)(location->name - location->path);
  memcpy(folder, location->path, size);
  folder[size] = '\0';
  return open_folder(AT_FDCWD, folder, NO_SYMLINKS);
}

bool location_find_on_machine(pid_t thread, const struct named_file *file,
                              struct location *location) {
  const char *path = file->path;
  size_t size = strlen(path);
  bool absolute = path[0] == '/';
  if (size == 0 || path[size - 1] == '/' || path[size - 1] == '.' || strstr(path, "..") != NULL ||
      !caller_path(thread, absolute ? ROOT_FOLDER : file->descriptor, location->path) ||
      is_deleted(location->path) || !append_name(location->path, path)) {
    return false;
  }
  normalize_path(location->path);
  location->name = strrchr(location->path, '/') + 1;
  location->by_descriptor = location->ends_with_slash = false;
  location->folder = open_on_machine(location);
  struct stat entry;
  bool exists = fstatat(location->folder, location->name, &entry, AT_SYMLINK_NOFOLLOW) == 0;
  location->type = exists ? entry.st_mode & S_IFMT : 0;
  location->on_machine = location->folder >= 0 && !(file->follows && location->type == S_IFLNK);
  return location->on_machine;
}

bool location_enter(struct location *location) {
  if (location->on_machine) {
    return true;
  }
  int seen = location->folder;
  location->folder = open_on_machine(location);
  struct stat inside;
  struct stat outside;
  bool same = fstat(seen, &inside) == 0 && fstat(location->folder, &outside) == 0 &&
              inside.st_dev == outside.st_dev && inside.st_ino == outside.st_ino;
  close(seen);
  return same;
}

bool location_of_path(const char *path, struct location *location) {
  close_descriptor(&location->folder);
  if (path[0] != '/' || snprintf(location->path, PATH_MAX, "%s", path) >= PATH_MAX) {
    return false;
  }
  location->name = strrchr(location->path, '/') + 1;
  location->folder = open_on_machine(location);
  return location->folder >= 0;
}

bool leads_through_link(const char *path) {
  int fd = open_folder(AT_FDCWD, path, NO_SYMLINKS);
  bool linked = fd < 0 && errno == ELOOP;
  close_descriptor(&fd);
  return linked;
}

bool path_as_written(pid_t thread, const struct named_file *file, char path[PATH_MAX]) {
  path[0] = '\0';
  if ((file->path[0] != '/' && !caller_path(thread, file->descriptor, path)) ||
      !append_name(path, file->path)) {
    return false;
  }
  normalize_path(path);
  return true;
}
