#include "jvm.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "buffer.h"
#include "descriptors.h"
#include "failure.h"
#include "installation.h"
#include "platform.h"
#include "server.h"

// Two time-outs of the socket that are further apart than this belong to different waits.
enum { SAME_WAIT_SECONDS = 3 };

static struct link connection = {.fd = -1};
static pid_t own_jvm;

bool jvm_is_server(void) { return own_jvm == 0; }

bool jvm_is_stopped(void) {
  bool frozen = jvm_is_server() && platform_is_stopped(platform_socket_creator(connection.fd));
  if (frozen) {
    server_retire();
  }
  return frozen;
}

// A running server may only be short of processor time, and starting a JVM for each of many callers
// would make that worse. So the server gets half of the call's time, which leaves the rest for
// starting a JVM.
static bool keeps_waiting_for_server(void) {
  static time_t first;
  static time_t last;
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  if (last == 0 || now.tv_sec - last > SAME_WAIT_SECONDS) {
    first = now.tv_sec - 2;
  }
  last = now.tv_sec;
  if (now.tv_sec - first >= (time_t)deadline_seconds() / 2) {
    server_retire();
    return false;
  }
  return !jvm_is_stopped();
}

const struct link *jvm_use_server(int fd) {
  connection = (struct link){fd, keeps_waiting_for_server};
  return &connection;
}

const struct link *jvm_start_own(bool detached) {
  int ends[2];
  make_socket_pair(ends);
  own_jvm = fork();
  if (own_jvm < 0) {
    fail("cannot start a process: %s", strerror(errno));
  }
  if (own_jvm == 0) {
    if (detached) {
      (void)setsid();
    } else {
      platform_die_with_parent();
    }
    // The JVM's output goes through the launcher. It only gets these streams so that paths such as
    // /dev/stdin work.
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
      set_inherited(fd, true);
      if (is_hook()) {
        redirect_to_null(fd);
      }
    }
    set_inherited(ends[1], true);
    installation_exec_jvm(is_hook() ? "hook.options" : NULL,
                          (const char *[]){"--connection", format("%d", ends[1]), NULL});
  }
  close(ends[1]);
  connection = (struct link){.fd = ends[0]};
  return &connection;
}

void jvm_disconnect(void) {
  if (own_jvm > 0) {
    kill(own_jvm, SIGKILL);
    while (waitpid(own_jvm, NULL, 0) < 0 && errno == EINTR) {
    }
  }
  own_jvm = 0;
  close_descriptor(&connection.fd);
}
