#include "sandbox_start.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "buffer.h"
#include "descriptors.h"
#include "failure.h"
#include "init.h"
#include "locks.h"
#include "platform.h"
#include "signals.h"

enum { TITLE_BYTES = 4000 };

static void send_setup(const struct link *init, const struct message *request, struct buffer own) {
  struct message setup = {.type = MESSAGE_SETUP};
  for (size_t field = SANDBOX_FILTER; field <= SANDBOX_CAPABILITIES; field++) {
    message_add_bytes(&setup, request->fields[field].data, request->fields[field].size);
  }
  message_add_bytes(&setup, signals_of_caller(), sizeof(struct signal_state));
  message_add_bytes(&setup, own.data, own.size);
  for (size_t field = SANDBOX_FILE_RULES; field <= SANDBOX_LATER_FILES; field++) {
    message_add_bytes(&setup, request->fields[field].data, request->fields[field].size);
  }
  message_send(init, &setup);
}

// The sandbox program inherits blocked signals, or Ctrl-C would kill it before the command's traps
// ran. It gets no environment, since the command's own is sent when that starts.
pid_t sandbox_start(struct link *init, const struct message *request) {
  int ends[2];
  make_socket_pair(ends);
  init->fd = ends[0];
  int program = -1;
  char **arguments = message_list(request, SANDBOX_ARGUMENTS, 4);
  char **end = arguments;
  while (*end != NULL) {
    end++;
  }
  end[0] = platform_own_path_in_sandbox(&program);
  end[1] = format(INIT_OPTION);
  end[2] = format("%d", ends[1]);
  // Room for the arguments of a process proxy.
  end[3] = format("%*s", TITLE_BYTES, "");
  struct buffer own = {0};
  buffer_append(&own, &ends[1], sizeof ends[1]);
  buffer_append(&own, &program, sizeof program);
  locks_list(&own);
  pid_t child = fork();
  if (child == 0) {
    for (size_t at = 0; at < own.size; at += sizeof(int)) {
      int fd = -1;
      memcpy(&fd, own.data + at, sizeof fd);
      set_inherited(fd, true);
    }
    execve(arguments[0], arguments, (char *[]){NULL});
    fail("cannot start %s: %s", arguments[0], strerror(errno));
  }
  if (child < 0) {
    fail("cannot start a process: %s", strerror(errno));
  }
  close(ends[1]);
  close_descriptor(&program);
  send_setup(init, request, own);
  buffer_free(&own);
  for (; *end != NULL; end++) {
    free(*end);
  }
  free((void *)arguments);
  return child;
}
