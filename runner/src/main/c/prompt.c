#include "prompt.h"

#include <errno.h>
#include <fcntl.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

#include "descriptors.h"

enum { TEXT, SECONDS, DISCARDS_TYPED };
enum { MAX_ANSWER_BYTES = 256 };

static const char ERASE_LINE[] = "\r\033[K";
static int terminal = -1;
static time_t due;

static time_t now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec;
}

// In the background, using the terminal would stop the whole job.
static bool is_in_foreground(void) { return tcgetpgrp(terminal) == getpgrp(); }

static void finish(const struct link *link, const char *answer, size_t size) {
  close_descriptor(&terminal);
  struct message reply = {.type = MESSAGE_ANSWER};
  message_add_bytes(&reply, answer, size);
  message_send(link, &reply);
}

// The terminal is opened by name, so that a process without one of its own gets no answer from a
// descriptor that it was handed.
void prompt_begin(const struct link *link, const struct message *question) {
  terminal = open("/dev/tty", O_RDWR | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
  if (terminal < 0 || !is_in_foreground()) {
    finish(link, "", 0);
    return;
  }
  if (message_number(question, DISCARDS_TYPED) != 0) {
    tcflush(terminal, TCIFLUSH);
  }
  write_all(terminal, question->fields[TEXT].data, question->fields[TEXT].size);
  due = now() + (time_t)message_number(question, SECONDS);
}

int prompt_descriptor(void) { return terminal; }

void prompt_check(const struct link *link) {
  if (terminal < 0) {
    return;
  }
  if (!is_in_foreground()) {
    finish(link, "", 0);
    return;
  }
  char line[MAX_ANSWER_BYTES];
  ssize_t got = read(terminal, line, sizeof line);
  // Only a whole line counts. A command can make the terminal send a letter, as the end of a status
  // report, but not a line.
  if (got > 0 && line[got - 1] == '\n') {
    finish(link, line, (size_t)got);
  } else if (got == 0 || (got < 0 && errno != EAGAIN && errno != EINTR) || now() >= due) {
    write_all(terminal, "\n", 1);
    finish(link, "", 0);
  }
}

void prompt_withdraw(const struct link *link) {
  if (terminal >= 0) {
    if (is_in_foreground()) {
      write_all(terminal, ERASE_LINE, sizeof ERASE_LINE - 1);
    }
    finish(link, "", 0);
  }
}
