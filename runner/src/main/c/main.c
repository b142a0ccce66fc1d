// hostgate's launcher. It makes the system calls that Java cannot, and holds no policy: a JVM
// decides, and this process starts the command, so that it has the caller's terminal, descriptors
// and signals. Whatever parses bytes that a sandboxed command sent is Java too.
//
// The one program has several roles: client of the JVM (call.h), supervisor of the sandbox
// (supervisor.h), maker of the command's writes (linux/file_supervisor.c), and the sandbox's first
// process (init.h). message.h has the protocol.
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "agent.h"
#include "call.h"
#include "descriptors.h"
#include "failure.h"
#include "init.h"
#include "installation.h"
#include "jvm.h"
#include "process_proxy.h"
#include "relay.h"
#include "server.h"
#include "signals.h"
#include "streams.h"
#include "wrap.h"

static bool is(const char *word, const char *expected) {
  return word != NULL && strcmp(word, expected) == 0;
}

static bool is_per_command_call(char *const *arguments) {
  return is(arguments[0], "hook") || is(arguments[0], "run") || is(arguments[0], "status") ||
         (is(arguments[0], "check") && !is(arguments[1], "--batch"));
}

// Tells whether to try the server, which hands back any call that it must not answer.
static bool wants_server(char *const *arguments) {
  const char *setting = getenv("HOSTGATE_SERVER");
  return !is(setting, "off") && !is(setting, "0") && is_per_command_call(arguments);
}

// Prepares the installation. If a checkout was rebuilt, the new launcher takes over the call. That
// is not possible once input has been read, or for a call from inside a wrap, which has no
// `whole_call`.
static void prepare(char **whole_call) {
  const char *newer = installation_prepare();
  if (newer != NULL && whole_call != NULL && !streams_have_read_input()) {
    signals_restore(signals_of_caller());
    deadline_suspend();
    execve(newer, whole_call, environment_of_caller());
    fail("cannot start %s: %s", newer, strerror(errno));
  }
}

_Noreturn static void call_jvm(char **arguments, char **whole_call) {
  bool shares = wants_server(arguments);
  int server = shares ? server_connect() : -1;
  if (server >= 0) {
    shares = make_call(jvm_use_server(server), arguments) == RETRY_JVM_LOST;
  }
  prepare(whole_call);
  server = shares && server_has_folder() ? server_connect_or_start() : -1;
  if (server >= 0) {
    (void)make_call(jvm_use_server(server), arguments);
  }
  (void)make_call(jvm_start_own(is(arguments[0], "run") || is(arguments[0], "wrap")), arguments);
  fail("the JVM ended without an answer");
}

int main(int count, char **words) {
  reserve_standard_streams();
  if (count == 4 && is(words[1], INIT_OPTION)) {
    char *end = words[3] + strlen(words[3]);
    memset(words[3], 0, strlen(words[3]));
    process_proxy_reserve_title(words[0], (size_t)(end - words[0]));
    run_init((int)strtol(words[2], NULL, 10));
  }
  bool by_script = count > 1 && strncmp(words[1], SCRIPT_OPTION, strlen(SCRIPT_OPTION)) == 0;
  char **arguments = words + (count > 0) + by_script;
  if (is(arguments[0], RELAY_OPTION) && arguments[1] != NULL) {
    run_relay(arguments[1]);
  }
  signals_begin();
  failure_configure(arguments);
  installation_locate(by_script ? words[1] + strlen(SCRIPT_OPTION) : NULL);
  if (is_per_command_call(arguments)) {
    wrap_pass_call(arguments);
    agent_adopt_environment(arguments);
    deadline_start();
  } else if (is(arguments[0], "wrap") && !is(arguments[1], "--help") && !is(arguments[1], "-h")) {
    prepare(words);
    char **passed = wrap_start_broker();
    call_jvm(passed == NULL ? arguments : passed, NULL);
  }
  call_jvm(arguments, words);
}
