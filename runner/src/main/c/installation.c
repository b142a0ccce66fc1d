#include "installation.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "buffer.h"
#include "descriptors.h"
#include "failure.h"
#include "platform.h"
#include "signals.h"

enum { MAX_JVM_ARGUMENTS = 16 };

static char *entry;
static char *scripts;
static const char *java;
static const char *build;
static const char *class_archive;
static const char *user_java;

void installation_locate(const char *script) {
  entry = script == NULL ? platform_own_path() : realpath(script, NULL);
  if (entry == NULL) {
    fail("cannot find its own folder: %s", strerror(errno));
  }
  int folder = (int)(strrchr(entry, '/') - entry);
  scripts = format("%.*s/%s", folder, entry, script == NULL ? "shell" : "runner/src/main/shell");
}

const char *installation_entry(void) { return entry; }

// The script prints Java, the build, the class archive and the user's Java, or else why it failed.
static struct buffer run_script(char *script) {
  if (access(script, R_OK) < 0) {
    fail("the rest of hostgate is not beside %s: link to the launcher instead of copying it",
         entry);
  }
  int output[2];
  make_pipe(output);
  pid_t child = fork();
  if (child == 0) {
    (void)dup2(output[1], STDOUT_FILENO);
    redirect_to_null(STDIN_FILENO);
    // A build goes on after a hook's deadline, and must not keep the agent waiting.
    if (is_hook()) {
      redirect_to_null(STDERR_FILENO);
    }
    signals_restore(signals_of_caller());
    execl("/bin/bash", "bash", "-p", script, entry, (char *)NULL);
    _exit(STATUS_ERROR);
  }
  close(output[1]);
  struct buffer printed = {0};
  while (buffer_read(&printed, output[0]) > 0) {
  }
  close(output[0]);
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) < 0 || status != 0) {
    fail("%s", printed.size > 0 ? printed.data : "its build could not be prepared");
  }
  return printed;
}

static bool is_this_program(const char *path) {
  char *own_path = platform_own_path();
  struct stat own;
  struct stat other;
  bool same = own_path != NULL && stat(own_path, &own) == 0 && stat(path, &other) == 0 &&
              own.st_dev == other.st_dev && own.st_ino == other.st_ino;
  free(own_path);
  return same;
}

const char *installation_prepare(void) {
  static struct buffer printed;
  static char *launcher;
  char *script = format("%s/prepare.sh", scripts);
  buffer_free(&printed);
  printed = run_script(script);
  free(script);
  const char *end = printed.data + printed.size;
  java = printed.data;
  build = java + strlen(java) + 1;
  if (build >= end || (class_archive = build + strlen(build) + 1) >= end ||
      (user_java = class_archive + strlen(class_archive) + 1) >= end) {
    fail("%s/prepare.sh is damaged", scripts);
  }
  free(launcher);
  launcher = format("%s/hostgate", build);
  return is_this_program(launcher) ? NULL : launcher;
}

// The JVM gets none of the caller's environment, which could hold JAVA_TOOL_OPTIONS and the like.
// It encodes file names by the locale, so that must be a UTF-8 one.
void installation_exec_jvm(const char *options, const char *const *arguments) {
  char *all[MAX_JVM_ARGUMENTS] = {format("%s", java), format("@%s/jvm.options", scripts)};
  size_t count = 2;
  if (options != NULL) {
    all[count++] = format("@%s/%s", scripts, options);
  }
  if (class_archive[0] != '\0') {
    all[count++] = format("-XX:SharedArchiveFile=%s", class_archive);
  }
  all[count++] = format("-Dhostgate.launcher=%s", entry);
  all[count++] = format("-Dhostgate.userJava=%s", user_java);
  all[count++] = format("-jar");
  all[count++] = format("%s/hostgate.jar", build);
  for (; *arguments != NULL && count < MAX_JVM_ARGUMENTS - 1; arguments++) {
    all[count++] = format("%s", *arguments);
  }
  signals_restore(signals_of_caller());
  execve(java, all, (char *[]){format("LC_ALL=C.UTF-8"), NULL});
  _exit(STATUS_ERROR);
}
