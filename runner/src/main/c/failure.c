#include "failure.h"

#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "descriptors.h"

enum { HOOK_SECONDS = 20, MAX_HOOK_SECONDS = 99, CALL_SECONDS = 30, MAX_REASON = 1024 };

// The denial formats, as in agents.json. Each # is replaced by the reason.
#define DECISION "\"permissionDecision\":\"deny\",\"permissionDecisionReason\":#"
#define SPECIFIC "{\"hookSpecificOutput\":{\"hookEventName\":\"PreToolUse\"," DECISION "}}"
#define BLOCK "{\"block\":true,\"reason\":#}"
static const struct {
  const char *agent;
  const char *form;
} DENIALS[] = {
    {"claude", SPECIFIC},
    {"codex", SPECIFIC},
    {"gemini", "{\"decision\":\"deny\",\"reason\":#}"},
    {"cursor", "{\"permission\":\"deny\",\"user_message\":#,\"agent_message\":#}"},
    {"copilot", "{" DECISION "}"},
    {"pi", BLOCK},
    {"opencode", BLOCK},
    {"droid", SPECIFIC},
    {"cline", BLOCK},
    {"qwen", SPECIFIC},
};

static const char *denial_form;
static int status = STATUS_NOT_STARTED;
static unsigned seconds = CALL_SECONDS;
static volatile sig_atomic_t awaits_input;
static char late_input[MAX_REASON];
static char late_answer[MAX_REASON];

static char *append(char *at, const char *text) {
  while (*text != '\0') {
    *at++ = *text++;
  }
  return at;
}

// This also runs in a signal handler, so it formats by hand.
_Noreturn static void deny(const char *reason) {
  char answer[3 * MAX_REASON];
  char *at = answer;
  for (const char *next = denial_form; *next != '\0'; next++) {
    if (*next != '#') {
      *at++ = *next;
      continue;
    }
    at = append(at, "\"hostgate could not check this command, so it was not run: ");
    for (const char *letter = reason; *letter != '\0'; letter++) {
      bool plain = *letter >= ' ' && *letter <= '~' && *letter != '"' && *letter != '\\';
      *at++ = (char)(plain ? *letter : '?');
    }
    at = append(at, ". Tell the user.\"");
  }
  *at++ = '\n';
  _exit(write_all(STDOUT_FILENO, answer, (size_t)(at - answer)) ? 0 : STATUS_ERROR);
}

static void deny_at_deadline(int signal) {
  (void)signal;
  deny(awaits_input ? late_input : late_answer);
}

static void mask_alarm(int how) {
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, SIGALRM);
  sigprocmask(how, &only, NULL);
}

void deadline_start(void) {
  if (!is_hook()) {
    return;
  }
  const char *setting = getenv("HOSTGATE_HOOK_TIMEOUT");
  char *end = NULL;
  unsigned long chosen = setting == NULL ? 0 : strtoul(setting, &end, 10);
  seconds =
      chosen > 0 && chosen <= MAX_HOOK_SECONDS && *end == '\0' ? (unsigned)chosen : HOOK_SECONDS;
  (void)snprintf(late_input, MAX_REASON, "the agent's input did not end within %u seconds",
                 seconds);
  (void)snprintf(late_answer, MAX_REASON, "there was no answer within %u seconds", seconds);
  struct sigaction action = {.sa_handler = deny_at_deadline};
  sigaction(SIGALRM, &action, NULL);
  // An alarm outlasts an exec, as when a new build's launcher takes over.
  unsigned left = alarm(seconds);
  if (left > 0 && left < seconds) {
    alarm(left);
  }
  mask_alarm(SIG_UNBLOCK);
}

void failure_configure(char *const *arguments) {
  const char *subcommand = arguments[0] == NULL ? "" : arguments[0];
  bool runs = strcmp(subcommand, "run") == 0 || strcmp(subcommand, "wrap") == 0;
  status = runs ? STATUS_NOT_STARTED : STATUS_ERROR;
  if (strcmp(subcommand, "hook") != 0) {
    return;
  }
  for (char *const *word = arguments; *word != NULL; word++) {
    if (strcmp(*word, "-h") == 0 || strcmp(*word, "--help") == 0) {
      denial_form = NULL;
      return;
    }
    for (size_t at = 0; at < sizeof DENIALS / sizeof *DENIALS; at++) {
      if (strcmp(*word, DENIALS[at].agent) == 0) {
        denial_form = DENIALS[at].form;
      }
    }
  }
}

bool is_hook(void) { return denial_form != NULL; }

int failure_status(void) { return status; }

unsigned deadline_seconds(void) { return seconds; }

void deadline_awaits_input(bool awaits) { awaits_input = awaits; }

void deadline_suspend(void) {
  if (is_hook()) {
    mask_alarm(SIG_BLOCK);
  }
}

void fail(const char *pattern, ...) {
  char reason[MAX_REASON];
  va_list values;
  va_start(values, pattern);
  (void)vsnprintf(reason, sizeof reason, pattern, values);
  va_end(values);
  if (is_hook()) {
    deadline_suspend();
    deny(reason);
  }
  (void)dprintf(STDERR_FILENO, "hostgate: %s\n", reason);
  _exit(status);
}
