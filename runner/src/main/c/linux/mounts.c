// Copies mounts into a sandbox that has been started.
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../descriptors.h"
#include "../platform.h"
#include "namespaces.h"

// These are newer than some systems' headers.
enum { OPEN_TREE = 428, MOVE_MOUNT = 429, MOUNT_SETATTR = 442 };
enum { CLONE_TREE = 1, FROM_DESCRIPTOR = 4, RECURSIVE = 0x8000, READ_ONLY_NO_SUID_NO_DEVICES = 7 };

struct job {
  int namespace;
  enum mount_source source;
  char *const *paths;
  int *mounts;
};

static bool copy(const struct job *job) {
  bool from_machine = job->source == MOUNT_FROM_MACHINE;
  if (!gain_rights_over(job->namespace) ||
      (from_machine ? unshare(CLONE_NEWNS) : setns(job->namespace, CLONE_NEWNS)) < 0) {
    return false;
  }
  unsigned flags = CLONE_TREE | O_CLOEXEC | (job->source == MOUNT_FROM_OWN_SANDBOX ? RECURSIVE : 0);
  uint64_t attributes[] = {READ_ONLY_NO_SUID_NO_DEVICES, 0, 0, 0};
  for (size_t at = 0; job->paths[at] != NULL; at++) {
    job->mounts[at] = (int)syscall(OPEN_TREE, AT_FDCWD, job->paths[at], flags);
    if (job->mounts[at] < 0 ||
        (from_machine && syscall(MOUNT_SETATTR, job->mounts[at], "", AT_EMPTY_PATH, attributes,
                                 sizeof attributes) < 0)) {
      return false;
    }
  }
  return true;
}

static bool attach(const struct job *job) {
  bool done = gain_rights_over(job->namespace) && setns(job->namespace, CLONE_NEWNS) == 0;
  for (size_t at = 0; done && job->paths[at] != NULL; at++) {
    done = syscall(MOVE_MOUNT, job->mounts[at], "", AT_FDCWD, job->paths[at], FROM_DESCRIPTOR) == 0;
  }
  return done;
}

// Does the work in a child, since a process cannot return from another namespace. The child shares
// the descriptors.
static bool in_child(bool (*work)(const struct job *), const struct job *job) {
  pid_t child = (pid_t)syscall(SYS_clone, CLONE_FILES | SIGCHLD, 0, 0, 0, 0);
  if (child == 0) {
    syscall(SYS_exit, work(job) ? 0 : errno);
  }
  int status = 0;
  while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  if (child > 0) {
    errno = WIFEXITED(status) ? WEXITSTATUS(status) : EINTR;
  }
  return child > 0 && status == 0;
}

bool platform_copy_mounts(int namespace, enum mount_source source, char *const *paths,
                          struct buffer *copies) {
  size_t count = 0;
  while (paths[count] != NULL) {
    count++;
  }
  size_t size = (count + 1) * sizeof(int);
  int *mounts = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (mounts == MAP_FAILED) {
    return false;
  }
  for (size_t at = 0; at < count; at++) {
    mounts[at] = -1;
  }
  bool copied = in_child(copy, &(struct job){namespace, source, paths, mounts});
  int error = errno;
  for (size_t at = 0; at < count; at++) {
    if (copied) {
      buffer_append(copies, &mounts[at], sizeof(int));
    } else {
      close_descriptor(&mounts[at]);
    }
  }
  munmap(mounts, size);
  errno = error;
  return copied;
}

bool platform_attach_mounts(int namespace, char *const *paths, const struct buffer *copies) {
  return in_child(
      attach,
      &(struct job){.namespace = namespace, .paths = paths, .mounts = (int *)(void *)copies->data});
}

int platform_mount_namespace(void) { return open("/proc/self/ns/mnt", O_RDONLY | O_CLOEXEC); }
