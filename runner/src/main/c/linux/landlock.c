// Keeps a command from the files and sockets that appear after its start, which no mount can cover.
#include "landlock.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "../descriptors.h"
#include "../platform.h"

// These are newer than some systems' headers.
enum { CREATE_RULESET = 444, ADD_RULE = 445, RESTRICT_SELF = 446, ASK_VERSION = 1, BENEATH = 1 };
enum { READ_FILE = 1U << 2U, MAKE_SOCKET = 1U << 9U, REFER = 1U << 13U, RESOLVE_UNIX = 1U << 16U };
enum { VERSION_WITH_UNIX_SOCKETS = 9 };

// The letters of the list, as in dev.hostgate.protocol.SandboxStart.
enum { FROZEN_FOLDER = 'f', ALLOWED_SOCKET = 's', SESSION_SOCKET = 'j' };

unsigned platform_landlock_version(void) {
  long version = syscall(CREATE_RULESET, NULL, 0, ASK_VERSION);
  return version < 0 ? 0 : (unsigned)version;
}

static int create(uint64_t rights) {
  return (int)syscall(CREATE_RULESET, &rights, sizeof rights, 0);
}

static bool grant(int ruleset, int file, uint64_t rights) {
  struct __attribute__((packed)) {
    uint64_t rights;
    int32_t file;
  } rule = {rights, file};
  return syscall(ADD_RULE, ruleset, BENEATH, &rule, 0) == 0;
}

// Grants rights on a path. One that has vanished meanwhile needs none.
static void grant_path(int ruleset, int folder, const char *path, uint64_t rights) {
  int fd = openat(folder, path, O_PATH | O_NOFOLLOW | O_CLOEXEC);
  if (fd >= 0) {
    (void)grant(ruleset, fd, rights);
    close(fd);
  }
}

// The item is DEVICE:INODE and then a path, which a job could meanwhile have given to another file.
static void grant_if_unchanged(int ruleset, const char *item, uint64_t rights) {
  enum { DECIMAL = 10 };
  char *rest = NULL;
  unsigned long long device = strtoull(item, &rest, DECIMAL);
  unsigned long long inode = *rest == ':' ? strtoull(rest + 1, &rest, DECIMAL) : 0;
  int fd = open(rest, O_PATH | O_NOFOLLOW | O_CLOEXEC);
  struct stat file;
  if (fstat(fd, &file) == 0 && file.st_dev == device && file.st_ino == inode) {
    (void)grant(ruleset, fd, rights);
  }
  close_descriptor(&fd);
}

static bool enforce(int ruleset) {
  bool done =
      prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && syscall(RESTRICT_SELF, ruleset, 0) == 0;
  close(ruleset);
  return done;
}

bool landlock_confine_new_sockets(int folder) {
  int ruleset = create(MAKE_SOCKET);
  return ruleset >= 0 && grant(ruleset, folder, MAKE_SOCKET) && enforce(ruleset);
}

static bool is_frozen(struct bytes list, const char *folder, const char *name) {
  size_t size = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
  for (const char *item = list.data; item < list.data + list.size; item += strlen(item) + 1) {
    if (item[0] == FROZEN_FOLDER && strncmp(item + 1, folder, size) == 0 && item[1 + size] == '/' &&
        strcmp(item + 2 + size, name) == 0) {
      return true;
    }
  }
  return false;
}

// Grants each entry of a folder its own right, since a right on the folder would cover later files
// too.
static void grant_entries(int ruleset, struct bytes list, const char *folder) {
  DIR *entries = opendir(folder);
  if (entries == NULL) {
    return;
  }
  for (const struct dirent *entry; (entry = readdir(entries)) != NULL;) {
    if (entry->d_type != DT_LNK && strcmp(entry->d_name, ".") != 0 &&
        strcmp(entry->d_name, "..") != 0 && !is_frozen(list, folder, entry->d_name)) {
      grant_path(ruleset, dirfd(entries), entry->d_name, READ_FILE);
    }
  }
  closedir(entries);
}

bool platform_apply_landlock(struct bytes list) {
  uint64_t sockets = platform_landlock_version() >= VERSION_WITH_UNIX_SOCKETS ? RESOLVE_UNIX : 0;
  int ruleset = create(READ_FILE | REFER | sockets);
  if (ruleset < 0) {
    return false;
  }
  // Without REFER, nothing could be moved from one folder to another.
  grant_path(ruleset, AT_FDCWD, "/", is_frozen(list, "/", "") ? REFER : REFER | READ_FILE);
  for (const char *item = list.data; item < list.data + list.size; item += strlen(item) + 1) {
    if (item[0] == FROZEN_FOLDER) {
      grant_entries(ruleset, list, item + 1);
    } else if (item[0] == ALLOWED_SOCKET && sockets != 0) {
      grant_path(ruleset, AT_FDCWD, item + 1, sockets);
    } else if (item[0] == SESSION_SOCKET && sockets != 0) {
      grant_if_unchanged(ruleset, item + 1, sockets);
    }
  }
  return enforce(ruleset);
}
