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
#include "process_proxy.h"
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
  STRAGGLER_MILLISECONDS = 100,
  STOP_MILLISECONDS = 2000,
  MILLISECONDS_IN_SECOND = 1000,
  NANOSECONDS_IN_MILLISECOND = 1000000,
};

// Whether the caller has interrupted the command. Nothing is left running as a job then.
static bool interrupted;

// Installs the seccomp filter, and returns its notification descriptor or -1. Only one filter of a
// process can report calls, so inside another sandbox the plain filter is used.
static int install_filter(const struct message *setup) {
  int notify_fd = -1;
  struct bytes watching = setup->fields[WATCHING_FILTER];
  if (setup->fields[FILE_RULES].size > 0) {
    if (!platform_install_file_filter(setup->fields[FILE_RULES], watching, &notify_fd)) {
      fail("cannot trap the command's writes: %s", strerror(errno));
    }
    return notify_fd;
  }
  if (watching.size > 0 && platform_install_filter(watching, &notify_fd)) {
    return notify_fd;
  }
  if (setup->fields[FILTER].size > 0 && !platform_install_filter(setup->fields[FILTER], NULL)) {
    fail("cannot install the system-call filter: %s", strerror(errno));
  }
  return -1;
}

// Waits for the command and then becomes it. This process already exists, with its signals blocked,
// before the launcher lets the command start. So a signal is either seen by the launcher in time to
// cancel the start, or is pending here.
_Noreturn static void become_command(const struct link *launcher, const struct message *setup,
                                     const int command_socket[2]) {
  struct signal_state signals;
  memcpy(&signals, setup->fields[SIGNAL_STATE].data, sizeof signals);
  struct message ready = {.type = MESSAGE_READY};
  message_add_descriptor(&ready, command_socket[1]);
  int network = platform_network_namespace();
  int mounts = platform_mount_namespace();
  if (network >= 0 && mounts >= 0) {
    message_add_descriptor(&ready, network);
    message_add_descriptor(&ready, mounts);
  }
  int notify_fd = install_filter(setup);
  if (notify_fd >= 0) {
    message_add_descriptor(&ready, notify_fd);
  }
  message_add_number(&ready, notify_fd >= 0);
  bool sent = message_send(launcher, &ready);
  message_free(&ready);
  struct message request;
  struct bytes later = setup->fields[LATER_FILES];
  while (sent && message_receive(&(struct link){.fd = command_socket[0]}, &request)) {
    // The launcher may have added mounts until now, and Landlock needs rules for them too.
    if (later.size > 0 && !platform_apply_landlock(later)) {
      fail("cannot apply the rules of Landlock: %s", strerror(errno));
    }
    later.size = 0;
    if (request.type != MESSAGE_PROCESS_PROXY) {
      exec_command(&request, &signals);
    }
    process_proxy_start(&request);
    message_free(&request);
  }
  _exit(STATUS_NOT_STARTED);
}

// Forwards a signal, unless it went to the whole process group and so has reached the command
// already.
static void pass_on(int signal, pid_t command) {
  if (!signals_take_pending(signal) || getpgid(command) != getpgrp()) {
    kill(command, signal);
  }
}

// Carries out the launcher's next message and returns its type, or 0 if the launcher has gone.
// `command` is 0 once the command has ended.
static int handle_message(const struct link *launcher, pid_t command) {
  struct message message;
  if (!message_receive(launcher, &message)) {
    return 0;
  }
  if (message.type == MESSAGE_SIGNAL) {
    int signal = (int)message_number(&message, 0);
    interrupted |= signal_interrupts(signal);
    if (command != 0) {
      pass_on(signal, command);
    }
  } else if (message.type == MESSAGE_OPEN) {
    open_and_reply(launcher, &message, 0);
  }
  int type = (int)message.type;
  message_free(&message);
  return type;
}

// Sends a message, and waits until the launcher sends the same one back.
static void exchange(const struct link *launcher, const struct message *message) {
  int type = message_send(launcher, message) ? -1 : 0;
  while (type != 0 && type != (int)message->type) {
    type = handle_message(launcher, 0);
  }
}

static void report(const struct link *launcher, int status) {
  struct message changed = {.type = MESSAGE_CHANGED};
  message_add_number(&changed, (uint32_t)status);
  message_send(launcher, &changed);
}

// Reaps children, including orphans. Returns whether the command has ended, and then sets its
// status.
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

static bool has_children(void) {
  pid_t child = 0;
  while (signals_next() != 0 || (child = waitpid(-1, NULL, WNOHANG)) > 0) {
  }
  return child == 0;
}

// Waits up to that long for all children to end, and returns whether any is left.
static bool await_children(struct pollfd *children, long milliseconds) {
  long due = milliseconds_now() + milliseconds;
  while (has_children()) {
    long left = due - milliseconds_now();
    if (left <= 0) {
      return true;
    }
    (void)poll(children, 1, (int)left);
  }
  return false;
}

// Keeps the sandbox alive for a job. Returns when the last process has ended, or has been asked to.
static void keep_job(const struct link *launcher, struct pollfd events[2]) {
  int type = -1;
  while (type != 0 && type != MESSAGE_ABORT && has_children()) {
    type = poll(events, 2, -1) > 0 && events[1].revents != 0 ? handle_message(launcher, 0) : -1;
    if (type == MESSAGE_DETACH) {
      // A daemon that has left the caller's group must outlast a signal to that group.
      (void)setsid();
      close_inherited();
    }
  }
  kill(-1, SIGTERM);
  kill(-1, SIGCONT);
  (void)await_children(&events[0], STOP_MILLISECONDS);
}

// Ends the sandbox. The launcher is told of the end only when no other process is left.
_Noreturn static void finish(const struct link *launcher, int status, struct pollfd events[2]) {
  if (getpid() == 1) {
    // A process proxy that has been stopped could not exit.
    kill(-1, SIGCONT);
  }
  exchange(launcher, &(struct message){.type = MESSAGE_ENDING});
  bool may_stay = getpid() == 1 && WIFEXITED(status) && !interrupted;
  // A process that is about to end anyway, such as the gzip of `dump > >(gzip >file)`, is not worth
  // a note.
  if (WIFEXITED(status) && await_children(&events[0], STRAGGLER_MILLISECONDS) && may_stay) {
    struct message left = {.type = MESSAGE_LEFT_RUNNING};
    message_add_number(&left, (uint32_t)status);
    message_send(launcher, &left);
    keep_job(launcher, events);
  }
  platform_end_sandbox(-1);
  report(launcher, status);
  _exit(0);
}

// Lets the launcher choose the first process id. Each sandbox of a session starts from a different
// one, so that their processes can be told apart.
static void await_first_pid(const struct link *launcher) {
  struct message request = {.type = MESSAGE_FIRST_PID};
  int namespace = platform_pid_namespace();
  if (namespace >= 0) {
    message_add_descriptor(&request, namespace);
    exchange(launcher, &request);
    close(namespace);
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
  await_first_pid(&link);
  int command_socket[2];
  make_socket_pair(command_socket);
  pid_t command = fork();
  if (command < 0) {
    fail("cannot start a process: %s", strerror(errno));
  }
  if (command == 0) {
    become_command(&link, &setup, command_socket);
  }
  close(command_socket[0]);
  close(command_socket[1]);
  struct pollfd events[] = {{.fd = signals_catch(false), .events = POLLIN},
                            {.fd = launcher, .events = POLLIN}};
  for (;;) {
    if (poll(events, 2, -1) < 0) {
      continue;
    }
    while (signals_next() != 0) {
      int status = 0;
      if (collect_children(&link, command, &status)) {
        finish(&link, status, events);
      }
    }
    if (events[1].revents != 0 && handle_message(&link, command) == 0) {
      platform_end_sandbox(command);
      _exit(STATUS_NOT_STARTED);
    }
  }
}
