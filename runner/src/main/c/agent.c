#include "agent.h"

#include <errno.h>
#include <fnmatch.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "buffer.h"
#include "failure.h"
#include "platform.h"

extern char **environ;  // NOLINT(readability-redundant-declaration): macOS declares it nowhere.

enum { MAX_ANCESTORS = 64, MAX_PATTERNS = 4 };

struct agent {
  const char *name;
  // Patterns for the path of the agent's program or script.
  const char *patterns[MAX_PATTERNS];
};

static const struct agent AGENTS[] = {
    {"claude", {"*/claude", "*/claude/versions/*", "*/@anthropic-ai/claude-*"}},
    {"codex", {"*/codex", "*/codex-*-linux-*", "*/codex-*-darwin", "*/@openai/codex*"}},
    {"gemini", {"*/gemini", "*/gemini.js", "*/gemini-cli/*"}},
    {"qwen", {"*/qwen", "*/qwen-code/*"}},
    {"cursor", {"*/cursor-agent", "*/cursor-agent/*"}},
    {"copilot", {"*/copilot", "*/@github/copilot*"}},
    {"pi", {"*/pi", "*/pi-coding-agent/*"}},
    {"opencode", {"*/opencode", "*/opencode.exe", "*/.opencode"}},
    {"droid", {"*/droid"}},
    {"cline", {"*/cline", "*/.cline"}},
};

// The shells and wrappers that can be between an agent and its command.
static const char *const SHELLS[] = {"*/sh",     "*/[adkz]sh", "*/[bd]ash", "*/fish",
                                     "*/csh",    "*/tcsh",     "*/nu",      "*/pwsh",
                                     "*/env",    "*/timeout",  "*/nohup",   "*/nice",
                                     "*/setsid", "*/script",   "*/bwrap",   "*/sandbox-exec"};
static const char *const INTERPRETERS[] = {"*/node", "*/nodejs", "*/node[-0-9]*", "*/bun"};

// Qwen Code replaces itself once it has loaded its files, and lists here what it has added.
static const char LOADED_NAMES[] = "QWEN_CODE_PRIVATE_RELAUNCH_ENV_PROVENANCE=";

// Tells the JVM that the variables are those of whichever session came first.
static char shared_mark[] = "HOSTGATE_SHARED_AGENT=1";

static const char *found_name = "";
static bool found_shared;
static char **callers;

static bool matches(const char *path, const char *const *patterns, size_t count) {
  char *rooted = format("/%s", path);
  bool found = false;
  for (size_t at = 0; at < count && patterns[at] != NULL && !found; at++) {
    found = fnmatch(patterns[at], rooted, 0) == 0;
  }
  free(rooted);
  return found;
}

static bool runs(const struct process *process, const char *const *patterns, size_t count) {
  return matches(process->program.data, patterns, count) ||
         matches(process->arguments.data, patterns, count);
}

// Returns the script that an interpreter runs, or NULL.
static const char *script_of(const struct process *process) {
  if (!runs(process, INTERPRETERS, sizeof INTERPRETERS / sizeof *INTERPRETERS)) {
    return NULL;
  }
  const char *end = process->arguments.data + process->arguments.size;
  const char *word = process->arguments.data;
  do {
    word += strlen(word) + 1;
  } while (word < end && *word == '-');
  return word < end ? word : NULL;
}

static const struct agent *agent_in(const struct process *process) {
  const char *script = script_of(process);
  char *real = script != NULL && script[0] == '/' ? realpath(script, NULL) : NULL;
  const struct agent *found = NULL;
  for (size_t at = 0; at < sizeof AGENTS / sizeof *AGENTS && found == NULL; at++) {
    const char *const *patterns = AGENTS[at].patterns;
    if (runs(process, patterns, MAX_PATTERNS) ||
        (script != NULL && matches(script, patterns, MAX_PATTERNS)) ||
        (real != NULL && matches(real, patterns, MAX_PATTERNS))) {
      found = &AGENTS[at];
    }
  }
  free(real);
  return found;
}

// Tells whether the process is a background server, as Codex leaves running to make the calls of
// all later sessions.
static bool is_shared(const struct process *process) {
  const struct buffer *words = &process->arguments;
  for (size_t at = 0; at < words->size; at += strlen(words->data + at) + 1) {
    if (strcmp(words->data + at, "--managed-daemon") == 0) {
      return true;
    }
  }
  return false;
}

// Returns the agent's outermost process above the shells, or 0. It must be the outermost, since
// some agents load a project's files and then start themselves again. Whatever started that process
// is trusted as the user's.
static pid_t find_agent(void) {
  const struct agent *agent = NULL;
  pid_t outermost = 0;
  pid_t next = getppid();
  for (int depth = 0; depth < MAX_ANCESTORS && next > 0; depth++) {
    struct process process = platform_describe_process(next);
    bool is_shell = runs(&process, SHELLS, sizeof SHELLS / sizeof *SHELLS);
    const struct agent *here = is_shell ? NULL : agent_in(&process);
    if (here != NULL && (agent == NULL || here == agent)) {
      agent = here;
      found_name = here->name;
      found_shared = found_shared || is_shared(&process);
      outermost = next;
    }
    next = outermost == next || (is_shell && agent == NULL) ? process.parent : 0;
    buffer_free(&process.program);
    buffer_free(&process.arguments);
  }
  return outermost;
}

static bool is_listed(const char *entry, const char *names) {
  char *quoted = format("\"%.*s\"", (int)strcspn(entry, "="), entry);
  bool listed = strstr(names, quoted) != NULL;
  free(quoted);
  return listed;
}

// Turns the list into an environment array, whose entries point into the list.
static char **entries_of(struct buffer list) {
  const char *loaded = NULL;
  size_t count = 0;
  for (size_t at = 0; at < list.size; at += strlen(list.data + at) + 1) {
    loaded =
        strncmp(list.data + at, LOADED_NAMES, strlen(LOADED_NAMES)) == 0 ? list.data + at : loaded;
    count++;
  }
  char **entries = (char **)allocate((count + 2) * sizeof *entries);
  count = 0;
  for (size_t at = 0; at < list.size; at += strlen(list.data + at) + 1) {
    if (loaded == NULL || !is_listed(list.data + at, loaded)) {
      entries[count++] = list.data + at;
    }
  }
  entries[count] = found_shared ? shared_mark : NULL;
  return entries;
}

// Tells whether this is a call that an installed hook makes, or lets pass outside the sandbox.
static bool is_for_agents(char *const *arguments) {
  return strcmp(arguments[0], "hook") == 0 || strcmp(arguments[0], "status") == 0 ||
         (strcmp(arguments[0], "run") == 0 && arguments[1] != NULL &&
          strcmp(arguments[1], "--no-ask") == 0);
}

void agent_adopt_environment(char *const *arguments) {
  static struct buffer list;
  pid_t agent = is_for_agents(arguments) ? find_agent() : 0;
  if (agent == 0) {
    return;
  }
  if (!platform_starting_environment(agent, &list)) {
    fail("the variables that %s (process %d) was started with cannot be read: %s", found_name,
         (int)agent, strerror(errno));
  }
  callers = environ;
  environ = entries_of(list);
}

const char *agent_name(void) { return found_name; }

char **environment_of_caller(void) { return callers == NULL ? environ : callers; }
