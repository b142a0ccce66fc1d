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
#include "jvm.h"
#include "locks.h"
#include "mount_requests.h"
#include "platform.h"
#include "process_proxy.h"
#include "prompt.h"
#include "sandbox_start.h"
#include "signals.h"
#include "sockets.h"
#include "traps.h"

enum { TICK_MILLISECONDS = 1000, KILLED_BY_SIGNAL = 128 };

struct sandbox {
  const struct link *jvm;
  const struct message *request;
  struct link init;
  // Leads to the process that waits to become the command.
  int command_socket;
  int network;
  int mounts;
  int pids;
  // The sandbox program, or -1 once the launcher has detached.
  pid_t program;
  pid_t init_process;
  // The sockets that the init opened last before the command's start, for a process proxy to hold.
  struct message opened;
  bool has_proxies;
  // Whether the command has ended, and only what it has left behind is running.
  bool is_job;
  struct traps traps;
  bool has_tunnel;
  bool ended;
  bool status_known;
  struct sandbox_outcome outcome;
};

// Ends the sandbox early. The init exits when it finds its socket to the launcher closed.
static void cancel(struct sandbox *sandbox) {
  if (sandbox->is_job) {
    // A job gets time to shut down, and its writes must still be made meanwhile.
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

void say_jvm_is_lost(const struct message *request) {
  struct bytes note = request->fields[SANDBOX_LOSS_NOTE];
  (void)write_all(STDERR_FILENO, note.data, note.size);
}

// Aborts the command's connections. The tun device has gone with the JVM, so a waiting client would
// never get another packet.
static void abort_connections(int network) {
  pid_t child = fork();
  if (child == 0) {
    _exit(platform_enter_network(network) && platform_abort_connections() ? 0 : 1);
  }
  if (child > 0) {
    wait_for(child);
  }
}

// Handles the loss of the JVM. A running command goes on, with no network but its own loopback.
static void handle_lost_jvm(struct sandbox *sandbox) {
  if (sandbox->outcome.command_started && !sandbox->outcome.jvm_lost) {
    say_jvm_is_lost(sandbox->request);
    if (sandbox->has_tunnel) {
      abort_connections(sandbox->network);
    }
  }
  sandbox->outcome.jvm_lost = true;
  shutdown(sandbox->jvm->fd, SHUT_RDWR);
  prompt_withdraw(sandbox->jvm);
  traps_handle_lost_jvm(&sandbox->traps);
  if (sandbox->program < 0) {
    release_caller(sandbox->outcome.status);
  }
  if (!sandbox->outcome.command_started || sandbox->is_job) {
    cancel(sandbox);
  }
}

static void tell_jvm(struct sandbox *sandbox, const struct message *message) {
  if (sandbox->outcome.jvm_lost || !message_send(sandbox->jvm, message)) {
    handle_lost_jvm(sandbox);
  }
}

static void handle_signals(struct sandbox *sandbox) {
  for (int signal; (signal = signals_next()) != 0;) {
    if (!sandbox->outcome.command_started && signal_terminates(signal)) {
      sandbox->outcome.signal = signal;
      cancel(sandbox);
    } else if (sandbox->is_job && signal_interrupts(signal)) {
      cancel(sandbox);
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
  message_add_number(&started, sandbox->traps.notify_fd >= 0);
  message_add_number(&started, (uint32_t)getpid());
  message_add_number(&started, (uint32_t)sandbox->mounts);
  message_add_number(&started, (uint32_t)sandbox->network);
  tell_jvm(sandbox, &started);
}

static void handle_ready(struct sandbox *sandbox, struct message *ready) {
  bool watched = message_number(ready, 0) != 0;
  sandbox->command_socket = take_descriptor(ready, 0);
  sandbox->traps.notify_fd = watched ? take_descriptor(ready, ready->descriptor_count - 1) : -1;
  sandbox->network = take_descriptor(ready, 1);
  sandbox->mounts = take_descriptor(ready, 2);
  sandbox->init_process = platform_socket_creator(sandbox->command_socket);
  tell_started(sandbox);
}

// Sets the next process id. Where that is not allowed, ids start at 2 and no job gets a proxy.
static void set_next_pid(const struct sandbox *sandbox, uint32_t offset) {
  uint32_t first = message_number(sandbox->request, SANDBOX_FIRST_PID);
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

static void handle_init_message(struct sandbox *sandbox) {
  struct message message;
  if (!message_receive(&sandbox->init, &message)) {
    sandbox->ended = true;
  } else if (message.type == MESSAGE_READY && !sandbox->outcome.command_started) {
    handle_ready(sandbox, &message);
  } else if (message.type == MESSAGE_OPENED) {
    tell_jvm(sandbox, &message);
    if (sandbox->command_socket >= 0) {
      message_free(&sandbox->opened);
      sandbox->opened = message;
      return;
    }
  } else if (message.type == MESSAGE_FIRST_PID && sandbox->pids < 0) {
    sandbox->pids = take_descriptor(&message, 0);
    set_next_pid(sandbox, 0);
    message_send(&sandbox->init, &(struct message){.type = MESSAGE_FIRST_PID});
  } else if (message.type == MESSAGE_ENDING) {
    process_proxies_release();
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

// A process cannot return from another namespace, so a child enters it and answers the JVM itself.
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
    handle_lost_jvm(sandbox);
  }
  signals_catch(true);
}

static void start_command(struct sandbox *sandbox, const struct message *request) {
  handle_signals(sandbox);
  if (!sandbox->ended && sandbox->command_socket >= 0) {
    if (sandbox->has_proxies) {
      set_next_pid(sandbox, 1);
    }
    sandbox->outcome.command_started = true;
    message_send(&(struct link){.fd = sandbox->command_socket}, request);
  }
  close_descriptor(&sandbox->command_socket);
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

static void handle_jvm_message(struct sandbox *sandbox) {
  struct message message;
  if (!message_receive(sandbox->jvm, &message)) {
    handle_lost_jvm(sandbox);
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
        handle_lost_jvm(sandbox);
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
    case MESSAGE_PROCESS_PROXY:
      sandbox->has_proxies = true;
      process_proxies_add(sandbox->command_socket, sandbox->pids, &message, &sandbox->opened);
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
      cancel(sandbox);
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
      handle_lost_jvm(sandbox);
  }
  message_free(&message);
}

static void await_end(struct sandbox *sandbox) {
  enum { SIGNALS, INIT, JVM, WATCH, CLOSED_FILES, TERMINAL, COUNT };
  int signals = signals_catch(true);
  while (!sandbox->ended) {
    struct pollfd events[COUNT + (2 * MAX_PROCESS_PROXIES)] = {
        [SIGNALS] = {.fd = signals, .events = POLLIN},
        [INIT] = {.fd = sandbox->init.fd, .events = POLLIN},
        [JVM] = {.fd = sandbox->outcome.jvm_lost ? -1 : sandbox->jvm->fd, .events = POLLIN},
        [WATCH] = {.fd = sandbox->traps.asking ? -1 : sandbox->traps.notify_fd, .events = POLLIN},
        [CLOSED_FILES] = {.fd = sandbox->traps.asking ? -1 : platform_closed_files_descriptor(),
                          .events = POLLIN},
        [TERMINAL] = {.fd = prompt_descriptor(), .events = POLLIN},
    };
    bool awaits_jvm =
        sandbox->traps.waiting.size > 0 || sandbox->traps.asking || sandbox->command_socket >= 0;
    size_t more = process_proxies_events(events + COUNT);
    int ready = poll(events, (nfds_t)(COUNT + more),
                     awaits_jvm || prompt_descriptor() >= 0 ? TICK_MILLISECONDS : -1);
    if (ready == 0 && awaits_jvm && jvm_is_stopped()) {
      handle_lost_jvm(sandbox);
    }
    if (events[SIGNALS].revents != 0) {
      handle_signals(sandbox);
    }
    if (events[INIT].revents != 0) {
      handle_init_message(sandbox);
    } else if (ready > 0 && more > 0 && !is_readable(sandbox->init.fd)) {
      // A proxy that dies together with the init has not been killed by the command.
      process_proxies_handle_events(events + COUNT, more);
    }
    if (events[JVM].revents != 0) {
      handle_jvm_message(sandbox);
    }
    struct message report = {0};
    if (traps_take(&sandbox->traps, events[WATCH].revents, events[CLOSED_FILES].revents, &report)) {
      tell_jvm(sandbox, &report);
    }
    prompt_check(sandbox->jvm);
  }
}

struct sandbox_outcome supervise(const struct link *jvm, const struct message *request) {
  struct sandbox sandbox = {.jvm = jvm,
                            .request = request,
                            .command_socket = -1,
                            .network = -1,
                            .mounts = -1,
                            .pids = -1,
                            .traps.notify_fd = -1};
  platform_supervise_files(request->fields[SANDBOX_FILE_RULES],
                           request->fields[SANDBOX_LATER_FILES].size > 0);
  signals_block();
  sandbox.program = sandbox_start(&sandbox.init, request);
  await_end(&sandbox);
  pid_t program = sandbox.program;
  if (program < 0) {
    release_caller(sandbox.outcome.status);
  }
  // One signal is often followed by another, which must not cut the cleaning up short.
  signals_block();
  prompt_withdraw(jvm);
  close_descriptor(&sandbox.init.fd);
  close_descriptor(&sandbox.command_socket);
  if (!sandbox.status_known) {
    int cancelled_by = sandbox.outcome.signal;
    int status = wait_for(program);
    // The status of a death by a signal is that signal's number.
    record_status(&sandbox, cancelled_by != 0 ? cancelled_by : status);
    program = -1;
  }
  locks_release();
  struct message ended = {.type = MESSAGE_ENDED};
  message_add_number(&ended, sandbox.outcome.command_started || sandbox.outcome.signal != 0);
  message_add_number(&ended, (uint32_t)sandbox.outcome.status);
  tell_jvm(&sandbox, &ended);
  // The JVM cleans up while the kernel takes the sandbox apart.
  close_descriptor(&sandbox.traps.notify_fd);
  close_descriptor(&sandbox.network);
  close_descriptor(&sandbox.pids);
  message_free(&sandbox.opened);
  if (program > 0) {
    wait_for(program);
  }
  // This is closed last, so that a JVM which also holds the mounts can tell when it is the only
  // holder.
  close_descriptor(&sandbox.mounts);
  buffer_free(&sandbox.traps.waiting);
  return sandbox.outcome;
}
