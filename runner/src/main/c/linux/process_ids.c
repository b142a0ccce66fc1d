// Process ids in this sandbox, and access to the processes of other sandboxes.
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../platform.h"
#include "namespaces.h"

enum { PIDFD_SEND_SIGNAL = 424, PIDFD_OPEN = 434 };

int platform_pid_namespace(void) { return open("/proc/self/ns/pid", O_RDONLY | O_CLOEXEC); }

static bool succeeds(pid_t child) {
  int status = -1;
  while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return status == 0;
}

// ns_last_pid applies to the writer's own namespace, and only a new child can be in the sandbox's.
bool platform_set_next_pid(int namespace, pid_t number) {
  pid_t outer = fork();
  if (outer == 0) {
    int setting = open("/proc/sys/kernel/ns_last_pid", O_WRONLY | O_CLOEXEC);
    bool entered =
        setting >= 0 && gain_rights_over(namespace) && setns(namespace, CLONE_NEWPID) == 0;
    pid_t inner = entered ? fork() : -1;
    if (inner == 0) {
      _exit(dprintf(setting, "%d", number - 1) > 0 ? 0 : 1);
    }
    _exit(succeeds(inner) ? 0 : 1);
  }
  return succeeds(outer);
}

pid_t platform_fork_sibling(void) {
  return (pid_t)syscall(SYS_clone, CLONE_PARENT | SIGCHLD, 0, 0, 0, 0);
}

void platform_allow_inspection_as(const char *name) {
  (void)prctl(PR_SET_NAME, name);
  (void)prctl(PR_SET_DUMPABLE, 1);
}

int platform_open_process(pid_t process) { return (int)syscall(PIDFD_OPEN, process, 0); }

void platform_signal_process(int process, int signal) {
  (void)syscall(PIDFD_SEND_SIGNAL, process, signal, NULL, 0);
}
