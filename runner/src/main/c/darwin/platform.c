// macOS, which has no namespaces, tun device or system-call filter. It is compiled, but has never
// been run.
#include "../platform.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <mach-o/dyld.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/proc.h>
#include <sys/sysctl.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../failure.h"

static bool unsupported(void) {
  errno = ENOTSUP;
  return false;
}

char *platform_own_path(void) {
  char path[PATH_MAX];
  uint32_t size = sizeof path;
  return _NSGetExecutablePath(path, &size) == 0 ? realpath(path, NULL) : NULL;
}

char *platform_own_path_in_sandbox(int *fd) {
  *fd = -1;
  char *path = platform_own_path();
  if (path == NULL) {
    fail("cannot find its own program");
  }
  return path;
}

void platform_describe_rights(struct buffer *description) {
  gid_t groups[NGROUPS_MAX];
  int count = getgroups(NGROUPS_MAX, groups);
  buffer_append(description, groups, count < 0 ? 0 : (size_t)count * sizeof *groups);
}

// The kernel gives the number of arguments, the program's path, some NULs, the arguments, and the
// environment up to an empty entry.
static bool read_start(pid_t process, struct process *described, struct buffer *environment) {
  int name[] = {CTL_KERN, KERN_PROCARGS2, process};
  size_t size = ARG_MAX;
  char *start = allocate(size + 1);
  int count = 0;
  if (sysctl(name, sizeof name / sizeof *name, start, &size, NULL, 0) < 0 || size <= sizeof count) {
    free(start);
    return false;
  }
  memcpy(&count, start, sizeof count);
  const char *end = start + size;
  const char *at = start + sizeof count;
  buffer_append(&described->program, at, strlen(at));
  for (at += strlen(at); at < end && *at == '\0'; at++) {
  }
  // A process that has set its title has left NULs in the place of its arguments.
  for (; at < end && (count > 0 || *at != '\0' || environment->size == 0); at += strlen(at) + 1) {
    if (count-- > 0) {
      buffer_append(&described->arguments, at, strlen(at) + 1);
    } else if (*at != '\0') {
      buffer_append(environment, at, strlen(at) + 1);
    }
  }
  free(start);
  return true;
}

struct process platform_describe_process(pid_t process) {
  struct process described = {0};
  buffer_append(&described.program, "", 0);
  buffer_append(&described.arguments, "", 0);
  int name[] = {CTL_KERN, KERN_PROC, KERN_PROC_PID, process};
  struct kinfo_proc information;
  size_t size = sizeof information;
  if (sysctl(name, sizeof name / sizeof *name, &information, &size, NULL, 0) == 0 && size > 0) {
    described.parent = information.kp_eproc.e_ppid;
  }
  struct buffer environment = {0};
  (void)read_start(process, &described, &environment);
  buffer_free(&environment);
  return described;
}

bool platform_starting_environment(pid_t process, struct buffer *list) {
  struct process described = {0};
  bool read = read_start(process, &described, list);
  buffer_free(&described.program);
  buffer_free(&described.arguments);
  // It leaves out the environment of a program that is restricted.
  return read && (list->size > 0 || unsupported());
}

bool platform_is_stopped(pid_t process) {
  int name[] = {CTL_KERN, KERN_PROC, KERN_PROC_PID, process};
  struct kinfo_proc information;
  size_t size = sizeof information;
  return sysctl(name, sizeof name / sizeof *name, &information, &size, NULL, 0) == 0 && size > 0 &&
         information.kp_proc.p_stat == SSTOP;
}

pid_t platform_socket_creator(int socket) {
  pid_t peer = 0;
  socklen_t size = sizeof peer;
  (void)getsockopt(socket, SOL_LOCAL, LOCAL_PEERPID, &peer, &size);
  return peer;
}

// The JVM ends when it next uses its connection.
void platform_die_with_parent(void) {}

// Only a SIGCONT to the launcher or its job continues it.
void platform_continue_on_input(int socket, bool wanted) {
  (void)socket;
  (void)wanted;
}

int platform_anonymous_file(void) {
  char path[] = "/tmp/hostgate.XXXXXX";
  int fd = mkostemp(path, O_CLOEXEC);
  if (fd >= 0) {
    unlink(path);
  }
  return fd;
}

bool platform_lock(int fd, short type) {
  return flock(fd, type == F_UNLCK ? LOCK_UN : LOCK_SH) == 0;
}

// No process may read another's memory or descriptors without an entitlement.
void platform_forbid_inspection(void) {}

bool platform_prepare_namespace(uint32_t capabilities) {
  (void)capabilities;
  return unsupported();
}

// What the command has started in turn cannot be found.
void platform_end_sandbox(pid_t command) {
  if (command > 0) {
    kill(command, SIGKILL);
    (void)waitpid(command, NULL, 0);
  }
}

int platform_network_namespace(void) { return -1; }

bool platform_install_filter(struct bytes filter, int *notify_fd) {
  (void)filter;
  (void)notify_fd;
  return unsupported();
}

bool platform_install_file_filter(struct bytes list, struct bytes filter, int *notify_fd) {
  (void)list;
  return platform_install_filter(filter, notify_fd);
}

unsigned platform_landlock_version(void) { return 0; }

bool platform_apply_landlock(struct bytes list) {
  (void)list;
  return unsupported();
}

void platform_forget_own_process(void) {}

int platform_pid_namespace(void) { return -1; }

bool platform_set_next_pid(int namespace, pid_t number) {
  (void)namespace;
  (void)number;
  return unsupported();
}

pid_t platform_fork_sibling(void) { return -1; }

void platform_allow_inspection_as(const char *name) { (void)name; }

int platform_open_process(pid_t process) {
  (void)process;
  return -1;
}

void platform_signal_process(int process, int signal) {
  (void)process;
  (void)signal;
}

int platform_mount_namespace(void) { return -1; }

bool platform_copy_mounts(int namespace, enum mount_source source, char *const *paths,
                          struct buffer *copies) {
  (void)source;
  return platform_attach_mounts(namespace, paths, copies);
}

bool platform_attach_mounts(int namespace, char *const *paths, const struct buffer *copies) {
  (void)namespace;
  (void)paths;
  (void)copies;
  return unsupported();
}

const char *platform_why_files_are_unsupervised(void) { return "it takes Linux"; }

void platform_supervise_files(struct bytes list, bool under_landlock) {
  (void)list;
  (void)under_landlock;
}

int platform_closed_files_descriptor(void) { return -1; }

enum trap_outcome platform_take_closed_file(void) { return TRAP_DONE; }

void platform_describe_question(struct message *question) { (void)question; }

void platform_settle_question(int notify_fd, const struct message *decision) {
  (void)notify_fd;
  (void)decision;
}

enum trap_outcome platform_take_trapped_call(int notify_fd, struct attempt *attempt) {
  (void)notify_fd;
  (void)attempt;
  return TRAP_DONE;
}

void platform_resume(int notify_fd, uint64_t id) {
  (void)notify_fd;
  (void)id;
}

bool platform_enter_network(int namespace) {
  (void)namespace;
  return unsupported();
}

int platform_open_tunnel(void) {
  (void)unsupported();
  return -1;
}

bool platform_route_through_tunnel(int family, const void *address) {
  (void)family;
  (void)address;
  return unsupported();
}

bool platform_abort_connections(void) { return unsupported(); }
