// hostgate's launcher. It makes the system calls that Java cannot, and holds no policy: a JVM
// decides, and this process starts the command, so that it has the caller's terminal, descriptors
// and signals. docs/launcher.md gives the whole picture.
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "call.h"
#include "descriptors.h"
#include "failure.h"
#include "init.h"
#include "installation.h"
#include "jvm.h"
#include "server.h"
#include "signals.h"
#include "stand_in.h"
#include "streams.h"

static bool is(const char *word, const char *expected) {
  return word != NULL && strcmp(word, expected) == 0;
}

// These are the calls that come before every command. The server hands back any that it must not
// answer.
static bool wants_server(char *const *arguments) {
  const char *setting = getenv("HOSTGATE_SERVER");
  if (is(setting, "off") || is(setting, "0")) {
    return false;
  }
  return is_hook() || is(arguments[0], "run") || is(arguments[0], "status") ||
         (is(arguments[0], "check") && !is(arguments[1], "--batch"));
}

// A checkout may have been built anew. Input that has been read cannot be handed over, though.
static void prepare(char **whole_call) {
  const char *newer = installation_prepare();
  if (newer != NULL && !streams_have_read_input()) {
    signals_restore(signals_of_caller());
    deadline_suspend();
    execv(newer, whole_call);
    fail("cannot start %s: %s", newer, strerror(errno));
  }
}

int main(int count, char **words) {
  reserve_standard_streams();
  if (count == 4 && is(words[1], INIT_OPTION)) {
    char *end = words[3] + strlen(words[3]);
    memset(words[3], 0, strlen(words[3]));
    stand_in_reserve_title(words[0], (size_t)(end - words[0]));
    run_init((int)strtol(words[2], NULL, 10));
  }
  bool by_script = count > 1 && strncmp(words[1], SCRIPT_OPTION, strlen(SCRIPT_OPTION)) == 0;
  char **arguments = words + (count > 0) + by_script;
  signals_begin();
  failure_configure(arguments);
  installation_locate(by_script ? words[1] + strlen(SCRIPT_OPTION) : NULL);

  bool shares = wants_server(arguments);
  int server = shares ? server_connect() : -1;
  if (server >= 0) {
    shares = make_call(jvm_use_server(server), arguments) == SETBACK_JVM_LOST;
  }
  prepare(words);
  server = shares && server_has_folder() ? server_connect_or_start() : -1;
  if (server >= 0) {
    (void)make_call(jvm_use_server(server), arguments);
  }
  (void)make_call(jvm_start_own(is(arguments[0], "run")), arguments);
  fail("the JVM ended without an answer");
}
