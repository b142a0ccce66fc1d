#include "call.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "agent.h"
#include "buffer.h"
#include "command.h"
#include "descriptors.h"
#include "failure.h"
#include "installation.h"
#include "jvm.h"
#include "locks.h"
#include "mount_requests.h"
#include "platform.h"
#include "prompt.h"
#include "signals.h"
#include "streams.h"
#include "supervisor.h"
#include "wrap.h"

extern char **environ;  // NOLINT(readability-redundant-declaration): macOS declares it nowhere.

enum { PROMPT_TICK_MILLISECONDS = 1000 };

static bool send_call(const struct link *jvm, char *const *arguments) {
  char *folder = getcwd(NULL, 0);
  if (folder == NULL) {
    fail("the working folder cannot be found: %s", strerror(errno));
  }
  uint32_t terminals = 0;
  for (unsigned fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
    terminals |= isatty((int)fd) ? 1U << fd : 0;
  }
  mode_t mask = umask(0);
  umask(mask);
  struct buffer words = {0};
  struct buffer environment = {0};
  buffer_append_list(&words, arguments);
  struct buffer own = {0};
  bool wrapped = wrap_caller_environment() != NULL;
  buffer_append_list(&environment, wrapped ? wrap_caller_environment() : environment_of_caller());
  buffer_append_list(&own, wrapped || agent_name()[0] != '\0' ? environ : (char *[]){NULL});
  struct message call = {.type = wrapped ? MESSAGE_WRAPPED_CALL : MESSAGE_CALL};
  message_add_number(&call, PROTOCOL_VERSION);
  message_add_text(&call, folder);
  message_add_number(&call, terminals);
  message_add_number(&call, mask);
  message_add_bytes(&call, words.data, words.size);
  message_add_bytes(&call, environment.data, environment.size);
  message_add_text(&call, agent_name());
  message_add_bytes(&call, own.data, own.size);
  bool sent = message_send(jvm, &call);
  buffer_free(&own);
  buffer_free(&words);
  buffer_free(&environment);
  free(folder);
  return sent;
}

// Exits, or dies of the signal. A calling shell stops its loop only if the child really died of the
// interrupt.
_Noreturn static void finish(int status, int signal) {
  deadline_suspend();
  bool written = streams_flush();
  jvm_disconnect();
  if (signal != 0) {
    signals_die_of(signal);
  }
  _exit(written ? status : failure_status());
}

static void ask(const struct link *jvm, const struct message *question) {
  streams_flush();
  prompt_begin(jvm, question);
  while (prompt_descriptor() >= 0) {
    struct pollfd typed = {.fd = prompt_descriptor(), .events = POLLIN};
    (void)poll(&typed, 1, PROMPT_TICK_MILLISECONDS);
    prompt_check(jvm);
  }
}

// Tells the JVM whether to stop forwarding the command's last bytes. It should if the command died
// of an interrupt, or if one is pending, since the caller's signals are blocked by now.
static void tell_interruption(const struct link *jvm, int *signal) {
  if (!signal_interrupts(*signal) && signals_pending_interrupt() != 0) {
    *signal = signals_pending_interrupt();
  }
  struct message reply = {.type = MESSAGE_INTERRUPTED};
  message_add_number(&reply, signal_interrupts(*signal));
  message_send(jvm, &reply);
}

// Receives the JVM's output and exit status after a sandbox has ended. Further requests about that
// sandbox are ignored.
static bool await_exit(const struct link *jvm, int *status, int *signal) {
  struct message message;
  bool exited = false;
  while (!exited && message_receive(jvm, &message)) {
    if (message.type == MESSAGE_OUTPUT) {
      streams_hold(&message);
    } else if (message.type == MESSAGE_DELIVERING) {
      tell_interruption(jvm, signal);
    } else if (message.type == MESSAGE_EXIT) {
      *status = (int)message_number(&message, 0);
      exited = true;
    }
    message_free(&message);
  }
  return exited;
}

// Has a new JVM clean up for one that died while the command ran.
static void recover(const struct message *sandbox) {
  jvm_disconnect();
  streams_rewind();
  struct bytes work = sandbox->fields[SANDBOX_RECOVERY];
  if (work.size == 0) {
    return;
  }
  (void)installation_prepare();
  const struct link *jvm = jvm_start_own(true);
  struct message request = {.type = MESSAGE_RECOVER};
  message_add_number(&request, PROTOCOL_VERSION);
  message_add_bytes(&request, work.data, work.size);
  int status = 0;
  int signal = 0;
  if (!message_send(jvm, &request) || !await_exit(jvm, &status, &signal)) {
    fail("the command has run, but no JVM could be started to clean up after it");
  }
}

// Returns only if the JVM was lost before the command started.
static void run_sandbox(const struct link *jvm, const struct message *request) {
  streams_flush();
  struct sandbox_outcome outcome = supervise(jvm, request);
  int status = outcome.status;
  if (outcome.jvm_lost || !await_exit(jvm, &status, &outcome.signal)) {
    if (outcome.command_started) {
      if (!outcome.jvm_lost) {
        say_jvm_is_lost(request);
      }
      recover(request);
    } else if (outcome.signal == 0) {
      signals_restore(signals_of_caller());
      signals_begin();
      return;
    }
  }
  finish(status, outcome.signal);
}

static bool tell_features(const struct link *jvm) {
  struct message reply = {.type = MESSAGE_FEATURES};
  message_add_text(&reply, platform_why_files_are_unsupervised());
  message_add_number(&reply, platform_landlock_version());
  return message_send(jvm, &reply);
}

// Carries out a message from the JVM. Returns false if the JVM cannot be answered, or the message
// is unexpected.
static bool handle_message(const struct link *jvm, const struct message *message) {
  bool may_repeat = jvm_is_server();
  switch (message->type) {
    case MESSAGE_OUTPUT:
      streams_hold(message);
      if (!may_repeat && !is_hook() && !streams_flush()) {
        finish(failure_status(), 0);
      }
      return true;
    case MESSAGE_READ:
      return streams_send_input(jvm, may_repeat);
    case MESSAGE_ASK:
      ask(jvm, message);
      return true;
    case MESSAGE_LOCK:
      return lock_and_reply(jvm, message);
    case MESSAGE_PROBE:
      return tell_features(jvm);
    case MESSAGE_COPY_MOUNTS:
      return mount_and_reply(jvm, message, -1);
    case MESSAGE_SANDBOX:
      run_sandbox(jvm, message);
      return false;
    case MESSAGE_EXEC:
      streams_flush();
      jvm_disconnect();
      exec_command(message, signals_of_caller());
    case MESSAGE_EXIT:
      finish((int)message_number(message, 0), 0);
    default:
      return false;
  }
}

enum retry_reason make_call(const struct link *jvm, char *const *arguments) {
  enum retry_reason retry_reason = RETRY_JVM_LOST;
  struct message message;
  for (bool going = send_call(jvm, arguments); going && message_receive(jvm, &message);) {
    if (message.type == MESSAGE_RETRY && message_number(&message, 0) != 0) {
      retry_reason = RETRY_NEEDS_OWN_JVM;
    }
    going = handle_message(jvm, &message);
    message_free(&message);
  }
  jvm_disconnect();
  locks_close();
  mounts_discard();
  streams_rewind();
  return retry_reason;
}
