#include "supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "buffer.h"
#include "descriptors.h"
#include "detach.h"
#include "failure.h"
#include "init.h"
#include "jvm.h"
#include "locks.h"
#include "mounting.h"
#include "platform.h"
#include "prompt.h"
#include "signals.h"
#include "sockets.h"
#include "stand_in.h"
#include "traps.h"

enum { TICK_MILLISECONDS = 1000, KILLED_BY_SIGNAL = 128, TITLE_BYTES = 4000 };

struct sandbox {
  const struct link *jvm;
  const struct message *order;
  struct link init;
  // Leads to the process that waits to become the command.
  int gate;
  int network;
  int mounts;
  int pids;
  // The sandbox program, or -1 once the launcher has detached.
  pid_t program;
  pid_t init_process;
  // What the init has last opened before the command's start, for a stand-in to hold.
  struct message opened;
  bool has_stand_ins;
  // Whether the command has ended, and only what it has left behind is running.
  bool is_job;
  struct traps traps;
  bool has_tunnel;
  bool ended;
  bool status_known;
  struct sandbox_outcome outcome;
};

static void send_setup(const struct link *init, const struct message *order, struct buffer own) {
  struct message setup = {.type = MESSAGE_SETUP};
  for (size_t field = SANDBOX_FILTER; field <= SANDBOX_CAPABILITIES; field++) {
    message_add_bytes(&setup, order->fields[field].data, order->fields[field].size);
  }
  message_add_bytes(&setup, signals_of_caller(), sizeof(struct signal_state));
  message_add_bytes(&setup, own.data, own.size);
  for (size_t field = SANDBOX_FILE_RULES; field <= SANDBOX_LATER_FILES; field++) {
    message_add_bytes(&setup, order->fields[field].data, order->fields[field].size);
  }
  message_send(init, &setup);
}

// The sandbox program inherits blocked signals, or Ctrl-C would kill it before the command's traps
// ran. It gets no environment, since the command's own is sent when that starts.
static pid_t start_sandbox(struct sandbox *sandbox, const struct message *order) {
  int ends[2];
  make_socket_pair(ends);
  sandbox->init.fd = ends[0];
  int program = -1;
  char **arguments = message_list(order, SANDBOX_ARGUMENTS, 4);
  char **end = arguments;
  while (*end != NULL) {
    end++;
  }
  end[0] = platform_own_path_in_sandbox(&program);
  end[1] = format(INIT_OPTION);
  end[2] = format("%d", ends[1]);
  // Room for the arguments of a stand-in.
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
  send_setup(&sandbox->init, order, own);
  buffer_free(&own);
  for (; *end != NULL; end++) {
    free(*end);
  }
  free((void *)arguments);
  return child;
}

// The init ends the sandbox when it finds the launcher gone.
static void call_off(struct sandbox *sandbox) {
  if (sandbox->is_job) {
    // A job gets the time to end in good order, and needs its writes made meanwhile.
    message_send(&sandbox->init, &(struct message){.type = MESSAGE_ABORT});
  } else {
    sandbox->ended = true;
  }
}

static int wait_for(pid_t child) {
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
}

void say_jvm_is_lost(const struct message *order) {
  struct bytes note = order->fields[SANDBOX_LOSS_NOTE];
  (void)write_all(STDERR_FILENO, note.data, note.size);
}

// The tun device has gone with the JVM, so no packet will ever tell a client that waits.
static void abort_connections(int network) {
  pid_t child = fork();
  if (child == 0) {
    _exit(platform_enter_network(network) && platform_abort_connections() ? 0 : 1);
  }
  if (child > 0) {
    wait_for(child);
  }
}

// A command that is running goes on, with no network but its own loopback.
static void lose_jvm(struct sandbox *sandbox) {
  if (sandbox->outcome.command_started && !sandbox->outcome.jvm_lost) {
    say_jvm_is_lost(sandbox->order);
    if (sandbox->has_tunnel) {
      abort_connections(sandbox->network);
    }
  }
  sandbox->outcome.jvm_lost = true;
  shutdown(sandbox->jvm->fd, SHUT_RDWR);
  prompt_withdraw(sandbox->jvm);
  traps_lose_jvm(&sandbox->traps);
  if (sandbox->program < 0) {
    release_caller(sandbox->outcome.status);
  }
  if (!sandbox->outcome.command_started || sandbox->is_job) {
    call_off(sandbox);
  }
}

static void tell_jvm(struct sandbox *sandbox, const struct message *message) {
  if (sandbox->outcome.jvm_lost || !message_send(sandbox->jvm, message)) {
    lose_jvm(sandbox);
  }
}

static void take_signals(struct sandbox *sandbox) {
  for (int signal; (signal = signals_next()) != 0;) {
    if (!sandbox->outcome.command_started && signal_terminates(signal)) {
      sandbox->outcome.signal = signal;
      call_off(sandbox);
    } else if (sandbox->is_job && signal_interrupts(signal)) {
      call_off(sandbox);
    } else if (signal != SIGCHLD) {
      struct message message = {.type = MESSAGE_SIGNAL};
      message_add_number(&message, (uint32_t)signal);
      message_send(&sandbox->init, &message);
    }
  }
}

static int take_descriptor(struct message *message, size_t at) {
  if (at >= message->descriptor_count) {
    return -1;
  }
  int fd = message->descriptors[at];
  message->descriptors[at] = -1;
  return fd;
}

// The JVM and other launchers find the sandbox's namespaces among this process's descriptors.
static void tell_started(struct sandbox *sandbox) {
  struct message started = {.type = MESSAGE_STARTED};
  message_add_number(&started, (uint32_t)sandbox->init_process);
  message_add_number(&started, sandbox->traps.watch >= 0);
  message_add_number(&started, (uint32_t)getpid());
  message_add_number(&started, (uint32_t)sandbox->mounts);
  message_add_number(&started, (uint32_t)sandbox->network);
  tell_jvm(sandbox, &started);
}

static void take_ready(struct sandbox *sandbox, struct message *ready) {
  bool watched = message_number(ready, 0) != 0;
  sandbox->gate = take_descriptor(ready, 0);
  sandbox->traps.watch = watched ? take_descriptor(ready, ready->descriptor_count - 1) : -1;
  sandbox->network = take_descriptor(ready, 1);
  sandbox->mounts = take_descriptor(ready, 2);
  sandbox->init_process = platform_socket_creator(sandbox->gate);
  tell_started(sandbox);
}

// Where that is not allowed, the numbers start at 2, and no job has a stand-in.
static void number_from(const struct sandbox *sandbox, uint32_t offset) {
  uint32_t first = message_number(sandbox->order, SANDBOX_FIRST_PID);
  if (first != 0) {
    (void)platform_set_next_pid(sandbox->pids, (pid_t)(first + offset));
  }
}

static void record_status(struct sandbox *sandbox, int status) {
  int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  sandbox->outcome.status = signal != 0 ? KILLED_BY_SIGNAL + signal : WEXITSTATUS(status);
  sandbox->outcome.signal = signal;
  sandbox->status_known = true;
}

static void hear_init(struct sandbox *sandbox) {
  struct message message;
  if (!message_receive(&sandbox->init, &message)) {
    sandbox->ended = true;
  } else if (message.type == MESSAGE_READY && !sandbox->outcome.command_started) {
    take_ready(sandbox, &message);
  } else if (message.type == MESSAGE_OPENED) {
    tell_jvm(sandbox, &message);
    if (sandbox->gate >= 0) {
      message_free(&sandbox->opened);
      sandbox->opened = message;
      return;
    }
  } else if (message.type == MESSAGE_NUMBERING && sandbox->pids < 0) {
    sandbox->pids = take_descriptor(&message, 0);
    number_from(sandbox, 0);
    message_send(&sandbox->init, &(struct message){.type = MESSAGE_NUMBERING});
  } else if (message.type == MESSAGE_ENDING) {
    stand_ins_release();
    message_send(&sandbox->init, &message);
  } else if (message.type == MESSAGE_LEFT_RUNNING) {
    record_status(sandbox, (int)message_number(&message, 0));
    sandbox->is_job = true;
    struct message left = {.type = MESSAGE_LEFT_RUNNING};
    message_add_number(&left, (uint32_t)sandbox->outcome.status);
    tell_jvm(sandbox, &left);
  } else if (message.type == MESSAGE_CHANGED) {
    int status = (int)message_number(&message, 0);
    if (WIFSTOPPED(status)) {
      signals_stop_self(WSTOPSIG(status), sandbox->init.fd);
    } else if (WIFEXITED(status) || WIFSIGNALED(status)) {
      record_status(sandbox, status);
      sandbox->ended = true;
    }
  }
  message_free(&message);
}

// There is no way back from another namespace, so a child goes there, and answers the JVM itself.
static void open_with_privileges(struct sandbox *sandbox, const struct message *request) {
  signals_block();
  pid_t child = fork();
  if (child == 0) {
    const char *other = open_other_namespace(request);
    int namespace = other[0] == '\0' ? sandbox->network : open(other, O_RDONLY | O_CLOEXEC);
    int error = platform_enter_network(namespace) ? 0 : errno;
    _exit(open_and_reply(sandbox->jvm, request, error) ? 0 : 1);
  }
  if (child < 0 ? !open_and_reply(sandbox->jvm, request, errno) : wait_for(child) != 0) {
    lose_jvm(sandbox);
  }
  signals_catch(true);
}

static void start_command(struct sandbox *sandbox, const struct message *order) {
  take_signals(sandbox);
  if (!sandbox->ended && sandbox->gate >= 0) {
    if (sandbox->has_stand_ins) {
      number_from(sandbox, 1);
    }
    sandbox->outcome.command_started = true;
    message_send(&(struct link){.fd = sandbox->gate}, order);
  }
  close_descriptor(&sandbox->gate);
  message_free(&sandbox->opened);
}

static void detach(struct sandbox *sandbox) {
  prompt_withdraw(sandbox->jvm);
  message_send(&sandbox->init, &(struct message){.type = MESSAGE_DETACH});
  signals_block();
  detach_from_caller(sandbox->program);
  signals_catch(true);
  sandbox->program = -1;
  tell_started(sandbox);
}

static void hear_jvm(struct sandbox *sandbox) {
  struct message message;
  if (!message_receive(sandbox->jvm, &message)) {
    lose_jvm(sandbox);
    return;
  }
  switch (message.type) {
    case MESSAGE_RESUME:
      traps_resume(&sandbox->traps, message.fields[0]);
      break;
    case MESSAGE_DECISION:
      traps_settle(&sandbox->traps, &message);
      break;
    case MESSAGE_COPY_MOUNTS:
    case MESSAGE_ATTACH_MOUNTS:
      if (!mount_and_reply(sandbox->jvm, &message, sandbox->mounts)) {
        lose_jvm(sandbox);
      }
      break;
    case MESSAGE_OPEN:
      sandbox->has_tunnel |= open_makes_tunnel(&message);
      if (open_needs_privileges(&message)) {
        open_with_privileges(sandbox, &message);
      } else {
        message_send(&sandbox->init, &message);
      }
      break;
    case MESSAGE_EXEC:
      start_command(sandbox, &message);
      break;
    case MESSAGE_STAND_IN:
      sandbox->has_stand_ins = true;
      stand_ins_add(sandbox->gate, sandbox->pids, &message, &sandbox->opened);
      break;
    case MESSAGE_DETACH:
      // The first has the launcher detach. The second says that the caller may go on.
      if (sandbox->program > 0) {
        detach(sandbox);
      } else {
        release_caller(sandbox->outcome.status);
      }
      break;
    case MESSAGE_ABORT:
      call_off(sandbox);
      break;
    case MESSAGE_OUTPUT:
      write_all(STDERR_FILENO, message.fields[1].data, message.fields[1].size);
      break;
    case MESSAGE_ASK:
      prompt_begin(sandbox->jvm, &message);
      break;
    case MESSAGE_WITHDRAW:
      prompt_withdraw(sandbox->jvm);
      break;
    default:
      lose_jvm(sandbox);
  }
  message_free(&message);
}

static void await_end(struct sandbox *sandbox) {
  enum { SIGNALS, INIT, JVM, WATCH, CLOSINGS, TERMINAL, COUNT };
  int signals = signals_catch(true);
  while (!sandbox->ended) {
    struct pollfd events[COUNT + (2 * MAX_STAND_INS)] = {
        [SIGNALS] = {.fd = signals, .events = POLLIN},
        [INIT] = {.fd = sandbox->init.fd, .events = POLLIN},
        [JVM] = {.fd = sandbox->outcome.jvm_lost ? -1 : sandbox->jvm->fd, .events = POLLIN},
        [WATCH] = {.fd = sandbox->traps.asking ? -1 : sandbox->traps.watch, .events = POLLIN},
        [CLOSINGS] = {.fd = sandbox->traps.asking ? -1 : platform_file_closings(),
                      .events = POLLIN},
        [TERMINAL] = {.fd = prompt_descriptor(), .events = POLLIN},
    };
    bool awaits_jvm =
        sandbox->traps.waiting.size > 0 || sandbox->traps.asking || sandbox->gate >= 0;
    size_t more = stand_ins_events(events + COUNT);
    int ready = poll(events, (nfds_t)(COUNT + more),
                     awaits_jvm || prompt_descriptor() >= 0 ? TICK_MILLISECONDS : -1);
    if (ready == 0 && awaits_jvm && jvm_is_frozen()) {
      lose_jvm(sandbox);
    }
    if (events[SIGNALS].revents != 0) {
      take_signals(sandbox);
    }
    if (events[INIT].revents != 0) {
      hear_init(sandbox);
    } else if (ready > 0 && more > 0 && !is_readable(sandbox->init.fd)) {
      // A stand-in that dies with the init has not been killed by the command.
      stand_ins_hear(events + COUNT, more);
    }
    if (events[JVM].revents != 0) {
      hear_jvm(sandbox);
    }
    struct message report = {0};
    if (traps_take(&sandbox->traps, events[WATCH].revents, events[CLOSINGS].revents, &report)) {
      tell_jvm(sandbox, &report);
    }
    prompt_check(sandbox->jvm);
  }
}

struct sandbox_outcome supervise(const struct link *jvm, const struct message *order) {
  struct sandbox sandbox = {.jvm = jvm,
                            .order = order,
                            .gate = -1,
                            .network = -1,
                            .mounts = -1,
                            .pids = -1,
                            .traps.watch = -1};
  platform_supervise_files(order->fields[SANDBOX_FILE_RULES],
                           order->fields[SANDBOX_LATER_FILES].size > 0);
  signals_block();
  sandbox.program = start_sandbox(&sandbox, order);
  await_end(&sandbox);
  pid_t program = sandbox.program;
  if (program < 0) {
    release_caller(sandbox.outcome.status);
  }
  // One signal is often followed by another, which must not cut the cleaning up short.
  signals_block();
  prompt_withdraw(jvm);
  close_descriptor(&sandbox.init.fd);
  close_descriptor(&sandbox.gate);
  if (!sandbox.status_known) {
    int called_off_by = sandbox.outcome.signal;
    int status = wait_for(program);
    // The status of a death by a signal is that signal's number.
    record_status(&sandbox, called_off_by != 0 ? called_off_by : status);
    program = -1;
  }
  locks_release();
  struct message ended = {.type = MESSAGE_ENDED};
  message_add_number(&ended, sandbox.outcome.command_started || sandbox.outcome.signal != 0);
  message_add_number(&ended, (uint32_t)sandbox.outcome.status);
  tell_jvm(&sandbox, &ended);
  // The JVM cleans up while the kernel takes the sandbox apart.
  close_descriptor(&sandbox.traps.watch);
  close_descriptor(&sandbox.network);
  close_descriptor(&sandbox.pids);
  message_free(&sandbox.opened);
  if (program > 0) {
    wait_for(program);
  }
  // Last, so that a JVM that holds the mounts too can tell when only it does.
  close_descriptor(&sandbox.mounts);
  buffer_free(&sandbox.traps.waiting);
  return sandbox.outcome;
}
