#include "command.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "buffer.h"
#include "descriptors.h"
#include "failure.h"
#include "platform.h"

enum { FOLDER, ARGUMENTS, ENVIRONMENT, ATTACHMENT };

// Scripts choose descriptors below this number for themselves.
enum { FIRST_UNUSUAL_DESCRIPTOR = 10 };

static int store(struct bytes attachment) {
  int file = platform_anonymous_file();
  int fd = file < 0 ? -1 : fcntl(file, F_DUPFD, FIRST_UNUSUAL_DESCRIPTOR);
  if (fd < 0 || !write_all(fd, attachment.data, attachment.size) || lseek(fd, 0, SEEK_SET) < 0) {
    fail("cannot store the command: %s", strerror(errno));
  }
  close(file);
  return fd;
}

void exec_command(const struct message *request, const struct signal_state *signals) {
  const char *folder = message_text(request, FOLDER);
  if (folder[0] != '\0' && chdir(folder) < 0) {
    fail("cannot enter the working folder: %s", strerror(errno));
  }
  // The list is the program's path, and then its arguments from the name on.
  char **arguments = message_list(request, ARGUMENTS, 1);
  if (arguments[0] == NULL) {
    fail("the JVM named no program to run");
  }
  if (request->fields[ATTACHMENT].size > 0) {
    char **end = arguments;
    while (*end != NULL) {
      end++;
    }
    *end = format("%d", store(request->fields[ATTACHMENT]));
  }
  char **environment = message_list(request, ENVIRONMENT, 0);
  signals_restore(signals);
  execve(arguments[0], arguments + 1, environment);
  fail("cannot start %s: %s", arguments[0], strerror(errno));
}
