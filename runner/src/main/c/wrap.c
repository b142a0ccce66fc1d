#include "wrap.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "buffer.h"
#include "descriptors.h"
#include "failure.h"
#include "message.h"
#include "server.h"
#include "signals.h"

extern char **environ;  // NOLINT(readability-redundant-declaration): macOS declares it nowhere.

// The fields of MESSAGE_PASS_CALL. Bit n of OPEN_NUMBERS says that descriptor n comes along.
enum { FOLDER, UMASK, OPEN_NUMBERS, ARGUMENTS, ENVIRONMENT };
enum { BACKLOG = 256, MODE_BITS = 0777 };

static char **caller_environment;

char **wrap_caller_environment(void) { return caller_environment; }

// Returns the broker's socket if this process is inside a wrap. Every sandbox has an empty,
// read-only folder in place of the runtime folder, and a wrap's shows the wrap's own folder in it.
static char *find_broker(void) {
  char *runtime = server_runtime_folder();
  glob_t found = {0};
  char *pattern = format("%s/wrap-*/socket", runtime);
  bool inside = access(runtime, W_OK) < 0 && errno == EROFS &&
                glob(pattern, 0, NULL, &found) == 0 && found.gl_pathc == 1;
  char *path = inside ? format("%s", found.gl_pathv[0]) : NULL;
  globfree(&found);
  free(pattern);
  free(runtime);
  return path;
}

static bool send_passed_call(const struct link *broker, char *const *arguments) {
  char *folder = getcwd(NULL, 0);
  if (folder == NULL) {
    fail("the working folder cannot be found: %s", strerror(errno));
  }
  struct message call = {.type = MESSAGE_PASS_CALL};
  uint32_t numbers = 0;
  for (int fd = 0; fd < MAX_DESCRIPTORS; fd++) {
    if (fcntl(fd, F_GETFD) == 0) {
      numbers |= 1U << (unsigned)fd;
      message_add_descriptor(&call, fd);
    }
  }
  struct buffer words = {0};
  struct buffer environment = {0};
  buffer_append_list(&words, arguments);
  buffer_append_list(&environment, environ);
  message_add_text(&call, folder);
  message_add_number(&call, umask(0));
  message_add_number(&call, numbers);
  message_add_bytes(&call, words.data, words.size);
  message_add_bytes(&call, environment.data, environment.size);
  bool sent = message_send(broker, &call);
  buffer_free(&words);
  buffer_free(&environment);
  free(folder);
  return sent;
}

static void send_number(const struct link *link, enum message_type type, int number) {
  struct message message = {.type = type};
  message_add_number(&message, (uint32_t)number);
  (void)message_send(link, &message);
}

// Returns false at the end of the stream.
static bool receive_number(const struct link *link, enum message_type type, int *number) {
  struct message message;
  bool received = message_receive(link, &message) && message.type == type;
  *number = received ? (int)message_number(&message, 0) : 0;
  message_free(&message);
  return received;
}

// Waits for a message or a signal, and tells whether there is a message.
static bool await_either(const struct link *link, int signals) {
  struct pollfd wanted[] = {{.fd = link->fd, .events = POLLIN}, {.fd = signals, .events = POLLIN}};
  return poll(wanted, 2, -1) > 0 && wanted[0].revents != 0;
}

void wrap_pass_call(char *const *arguments) {
  char *path = find_broker();
  if (path == NULL) {
    return;
  }
  struct sockaddr_un address = server_address(path);
  struct link broker = {.fd = socket(AF_UNIX, SOCK_STREAM, 0)};
  set_inherited(broker.fd, false);
  int signals = signals_catch(true);
  if (connect(broker.fd, (struct sockaddr *)&address, sizeof address) < 0 ||
      !send_passed_call(&broker, arguments)) {
    fail("hostgate wrap cannot be reached: %s", strerror(errno));
  }
  while (!await_either(&broker, signals)) {
    for (int signal; (signal = signals_next()) != 0;) {
      send_number(&broker, MESSAGE_SIGNAL, signal);
    }
  }
  int status = 0;
  if (!receive_number(&broker, MESSAGE_CHANGED, &status)) {
    fail("hostgate wrap has ended");
  }
  if (WIFSIGNALED(status)) {
    signals_die_of(WTERMSIG(status));
  }
  _exit(WEXITSTATUS(status));
}

// Gives the caller's descriptors their numbers. Each is first moved out of the way, since it may
// have arrived at another's number.
static void take_descriptors(struct message *call) {
  for (size_t at = 0; at < call->descriptor_count; at++) {
    int moved = fcntl(call->descriptors[at], F_DUPFD_CLOEXEC, MAX_DESCRIPTORS);
    close(call->descriptors[at]);
    call->descriptors[at] = moved;
  }
  size_t next = 0;
  for (unsigned fd = 0; fd < MAX_DESCRIPTORS && next < call->descriptor_count; fd++) {
    if ((message_number(call, OPEN_NUMBERS) >> fd & 1U) != 0) {
      (void)dup2(call->descriptors[next], (int)fd);
      close_descriptor(&call->descriptors[next++]);
    }
  }
}

static char **become_caller(struct message *call) {
  take_descriptors(call);
  signals_restore(signals_of_caller());
  signals_begin();
  umask((mode_t)(message_number(call, UMASK) & MODE_BITS));
  caller_environment = message_list(call, ENVIRONMENT, 0);
  char **arguments = message_list(call, ARGUMENTS, 0);
  failure_configure(arguments);
  deadline_start();
  if (chdir(message_text(call, FOLDER)) < 0) {
    fail("the working folder is not there outside hostgate wrap: %s", strerror(errno));
  }
  return arguments;
}

// Forwards the caller's signals to the call's process group, as an agent would send them, and
// reports the status. Stop signals are dropped, since the call has no terminal.
_Noreturn static void relay(const struct link *caller, pid_t call) {
  int signals = signals_catch(false);
  int status = 0;
  while (waitpid(call, &status, WNOHANG) == 0) {
    int signal = 0;
    if (!await_either(caller, signals)) {
      (void)signals_next();
    } else if (!receive_number(caller, MESSAGE_SIGNAL, &signal)) {
      kill(-call, SIGKILL);
      _exit(0);
    } else if (signal == SIGWINCH || (signal_terminates(signal) && signal != SIGSTOP)) {
      kill(-call, signal);
    }
  }
  send_number(caller, MESSAGE_CHANGED, status);
  _exit(0);
}

static char **serve(int connection) {
  static struct message call;
  struct link caller = {.fd = connection};
  if (!message_receive(&caller, &call) || call.type != MESSAGE_PASS_CALL) {
    _exit(STATUS_ERROR);
  }
  (void)signal(SIGCHLD, SIG_DFL);
  pid_t child = fork();
  if (child < 0) {
    _exit(STATUS_ERROR);
  }
  (void)setpgid(child, child);
  if (child > 0) {
    message_free(&call);
    relay(&caller, child);
  }
  close(connection);
  return become_caller(&call);
}

// Returns only in the process of a call.
static char **run_broker(const char *folder, int listener, int parent) {
  (void)setsid();
  (void)signal(SIGCHLD, SIG_IGN);
  close_inherited();
  struct pollfd wanted[] = {{.fd = listener, .events = POLLIN}, {.fd = parent, .events = POLLIN}};
  while (poll(wanted, 2, -1) < 0 || wanted[1].revents == 0) {
    int connection = wanted[0].revents == 0 ? -1 : accept(listener, NULL, NULL);
    if (connection >= 0 && fork() == 0) {
      close(listener);
      close(parent);
      return serve(connection);
    }
    close_descriptor(&connection);
  }
  int own = open(folder, O_RDONLY | O_DIRECTORY);
  (void)unlinkat(own, "socket", 0);
  (void)unlinkat(own, "wrap.json", 0);
  (void)rmdir(folder);
  _exit(0);
}

char **wrap_start_broker(void) {
  static char *folder;
  char *runtime = server_runtime_folder();
  folder = format("%s/wrap-%d-XXXXXX", runtime, (int)getpid());
  if (!server_has_folder() || mkdtemp(folder) == NULL) {
    fail("wrap cannot make its folder in %s; it does not work inside the sandbox", runtime);
  }
  char *path = format("%s/socket", folder);
  struct sockaddr_un address = server_address(path);
  free(path);
  free(runtime);
  int listener = socket(AF_UNIX, SOCK_STREAM, 0);
  set_inherited(listener, false);
  int alive[2];
  make_pipe(alive);
  pid_t broker = -1;
  if (bind(listener, (struct sockaddr *)&address, sizeof address) < 0 ||
      listen(listener, BACKLOG) < 0 || setenv("HOSTGATE_WRAP", folder, 1) < 0 ||
      (broker = fork()) < 0) {
    fail("wrap cannot start its broker: %s", strerror(errno));
  }
  if (broker == 0) {
    close(alive[1]);
    return run_broker(folder, listener, alive[0]);
  }
  close(listener);
  close(alive[0]);
  return NULL;
}
