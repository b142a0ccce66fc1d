#include "detach.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "descriptors.h"
#include "failure.h"
#include "platform.h"

static int caller = -1;

void detach_from_caller(pid_t program) {
  // The sandbox program only waits for the init, which keeps running without it.
  kill(program, SIGKILL);
  while (waitpid(program, NULL, 0) < 0 && errno == EINTR) {
  }
  int ends[2];
  make_pipe(ends);
  pid_t child = fork();
  if (child < 0) {
    fail("cannot start a process: %s", strerror(errno));
  }
  if (child > 0) {
    close_all_but(ends, 1);
    unsigned char status = STATUS_NOT_STARTED;
    (void)read_some(ends[0], &status, 1);
    _exit(status);
  }
  close(ends[0]);
  caller = ends[1];
  (void)setsid();
  close_inherited();
  platform_forget_own_process();
  (void)!chdir("/");
}

void release_caller(int status) {
  unsigned char byte = (unsigned char)status;
  (void)!write(caller, &byte, 1);
  close_descriptor(&caller);
}
