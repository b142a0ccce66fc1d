#include "init.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "command.h"
#include "descriptors.h"
#include "failure.h"
#include "platform.h"
#include "signals.h"
#include "sockets.h"

enum {
  FILTER,
  WATCHING_FILTER,
  BARE_NAMESPACE,
  CAPABILITIES,
  SIGNAL_STATE,
  OWN_DESCRIPTORS,
  FILE_RULES,
  LATER_FILES
};
enum {
  STRAGGLER_MILLISECONDS = 1000,
  MILLISECONDS_IN_SECOND = 1000,
  NANOSECONDS_IN_MILLISECOND = 1000000,
};

// Only one filter over a process can report calls, so inside another sandbox the plain one is used.
static int install_filter(const struct message *setup) {
  int watch = -1;
  struct bytes watching = setup->fields[WATCHING_FILTER];
  if (setup->fields[FILE_RULES].size > 0) {
    if (!platform_install_file_filter(setup->fields[FILE_RULES], watching, &watch)) {
      fail("cannot trap the command's writes: %s", strerror(errno));
    }
    return watch;
  }
  if (watching.size > 0 && platform_install_filter(watching, &watch)) {
    return watch;
  }
  if (setup->fields[FILTER].size > 0 && !platform_install_filter(setup->fields[FILTER], NULL)) {
    fail("cannot install the system-call filter: %s", strerror(errno));
  }
  return -1;
}

// This process exists, with its signals blocked, before the launcher lets the command start. So a
// signal is either seen by the launcher in time to call the start off, or is pending here.
_Noreturn static void become_command(const struct link *launcher, const struct message *setup,
                                     const int gate[2]) {
  struct signal_state signals;
  memcpy(&signals, setup->fields[SIGNAL_STATE].data, sizeof signals);
  struct message ready = {.type = MESSAGE_READY};
  message_add_descriptor(&ready, gate[1]);
  int network = platform_network_namespace();
  int mounts = platform_mount_namespace();
  if (network >= 0 && mounts >= 0) {
    message_add_descriptor(&ready, network);
    message_add_descriptor(&ready, mounts);
  }
  int watch = install_filter(setup);
  if (watch >= 0) {
    message_add_descriptor(&ready, watch);
  }
  message_add_number(&ready, watch >= 0);
  bool sent = message_send(launcher, &ready);
  message_free(&ready);
  struct message order;
  if (sent && message_receive(&(struct link){.fd = gate[0]}, &order) &&
      order.type == MESSAGE_EXEC) {
    // The launcher may have added mounts until now, and they need rights too.
    struct bytes later = setup->fields[LATER_FILES];
    if (later.size > 0 && !platform_shut_out_later_files(later)) {
      fail("cannot apply the rules of Landlock: %s", strerror(errno));
    }
    exec_command(&order, &signals);
  }
  _exit(STATUS_NOT_STARTED);
}

// A signal to the whole process group has reached this process and the command already.
static void pass_on(int signal, pid_t command) {
  if (!signals_take_pending(signal) || getpgid(command) != getpgrp()) {
    kill(command, signal);
  }
}

static bool obey(const struct link *launcher, pid_t command) {
  struct message message;
  if (!message_receive(launcher, &message)) {
    return false;
  }
  if (message.type == MESSAGE_SIGNAL) {
    pass_on((int)message_number(&message, 0), command);
  } else if (message.type == MESSAGE_OPEN) {
    open_and_reply(launcher, &message, 0);
  }
  message_free(&message);
  return true;
}

static void report(const struct link *launcher, int status) {
  struct message changed = {.type = MESSAGE_CHANGED};
  message_add_number(&changed, (uint32_t)status);
  message_send(launcher, &changed);
}

// Collects orphans too. Returns whether the command has ended, and then sets its status.
static bool collect_children(const struct link *launcher, pid_t command, int *status) {
  for (pid_t child; (child = waitpid(-1, status, WNOHANG | WUNTRACED | WCONTINUED)) > 0;) {
    if (child != command) {
      continue;
    }
    if (WIFEXITED(*status) || WIFSIGNALED(*status)) {
      return true;
    }
    report(launcher, *status);
  }
  return false;
}

static long milliseconds_now(void) {
  struct timespec now = {0};
  (void)clock_gettime(CLOCK_MONOTONIC, &now);
  return (now.tv_sec * MILLISECONDS_IN_SECOND) + (now.tv_nsec / NANOSECONDS_IN_MILLISECOND);
}

// bash does not wait for the gzip of `dump > >(gzip >file)`, which still has data to write.
static void await_stragglers(struct pollfd *children) {
  long due = milliseconds_now() + STRAGGLER_MILLISECONDS;
  for (pid_t child; (child = waitpid(-1, NULL, WNOHANG)) >= 0;) {
    long left = due - milliseconds_now();
    if (left <= 0) {
      return;
    }
    if (child == 0 && signals_next() == 0) {
      (void)poll(children, 1, (int)left);
    }
  }
}

static void prepare(const struct message *setup) {
  struct bytes own = setup->fields[OWN_DESCRIPTORS];
  for (size_t at = 0; at + sizeof(int) <= own.size; at += sizeof(int)) {
    int fd = -1;
    memcpy(&fd, own.data + at, sizeof fd);
    set_inherited(fd, false);
  }
  if (message_number(setup, BARE_NAMESPACE) != 0 &&
      !platform_prepare_namespace(message_number(setup, CAPABILITIES))) {
    fail("cannot prepare the namespace: %s", strerror(errno));
  }
  platform_forbid_inspection();
}

void run_init(int launcher) {
  struct link link = {.fd = launcher};
  signals_begin();
  signals_block();
  struct message setup;
  if (!message_receive(&link, &setup) || setup.type != MESSAGE_SETUP ||
      setup.fields[SIGNAL_STATE].size != sizeof(struct signal_state)) {
    _exit(STATUS_NOT_STARTED);
  }
  prepare(&setup);
  int gate[2];
  make_socket_pair(gate);
  pid_t command = fork();
  if (command < 0) {
    fail("cannot start a process: %s", strerror(errno));
  }
  if (command == 0) {
    become_command(&link, &setup, gate);
  }
  close(gate[0]);
  close(gate[1]);
  struct pollfd events[] = {{.fd = signals_catch(false), .events = POLLIN},
                            {.fd = launcher, .events = POLLIN}};
  for (;;) {
    if (poll(events, 2, -1) < 0) {
      continue;
    }
    while (signals_next() != 0) {
      int status = 0;
      if (collect_children(&link, command, &status)) {
        if (WIFEXITED(status)) {
          await_stragglers(&events[0]);
        }
        // The launcher hears of the end only when nothing else is left.
        platform_end_sandbox(-1);
        report(&link, status);
        _exit(0);
      }
    }
    if (events[1].revents != 0 && !obey(&link, command)) {
      platform_end_sandbox(command);
      _exit(STATUS_NOT_STARTED);
    }
  }
}
