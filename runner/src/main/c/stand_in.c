#include "stand_in.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "descriptors.h"
#include "platform.h"

enum { OUTER_NUMBER, INNER_NUMBER, NAME, ARGUMENTS, TAKES_OPENED, GROUP };

// What a stand-in sends is a signal's number, or one of these.
enum { ALIVE = 100, LEAVING = 101 };
enum { PATIENCE_MILLISECONDS = 1000 };

// SIGUSR1 is left out, since it makes Node open a debugger that runs any code in the job.
static const int PASSED_ON[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR2};
enum { PASSED_ON_COUNT = sizeof PASSED_ON / sizeof *PASSED_ON };

static char *title;
static size_t title_size;
static int reports = -1;

static struct stand_in {
  int socket;
  int process;
  pid_t number;
  pid_t group;
  // Whether the command has sent it SIGKILL. A caller that kills its own descendants has not.
  bool doomed;
} stand_ins[MAX_STAND_INS];
static size_t stand_in_count;

void stand_in_reserve_title(char *start, size_t size) {
  title = start;
  title_size = size;
}

static void report(int what) {
  int saved = errno;
  unsigned char byte = (unsigned char)what;
  (void)!write(reports, &byte, 1);
  errno = saved;
}

// A signal from outside is meant for this sandbox, as when a caller cancels all its descendants.
static void report_if_from_inside(int signal, siginfo_t *sender, void *context) {
  (void)context;
  if (sender->si_pid != 0) {
    report(signal);
  }
}

void stand_in_start(const struct message *order) {
  if (order->descriptor_count == 0 || platform_fork_sibling() != 0) {
    return;
  }
  // A signal to the command's group is not meant for the job.
  if (setpgid(0, (pid_t)message_number(order, GROUP)) < 0) {
    (void)setpgid(0, 0);
  }
  reports = order->descriptors[0];
  struct bytes arguments = order->fields[ARGUMENTS];
  memset(title, 0, title_size);
  memcpy(title, arguments.data, arguments.size < title_size ? arguments.size : title_size - 1);
  close_all_but(order->descriptors, order->descriptor_count);
  platform_allow_inspection_as(message_text(order, NAME));
  sigset_t blocked;
  sigfillset(&blocked);
  for (size_t at = 0; at < PASSED_ON_COUNT; at++) {
    struct sigaction action = {.sa_sigaction = report_if_from_inside,
                               .sa_flags = SA_RESTART | SA_SIGINFO};
    sigaction(PASSED_ON[at], &action, NULL);
    sigdelset(&blocked, PASSED_ON[at]);
  }
  sigprocmask(SIG_SETMASK, &blocked, NULL);
  report(ALIVE);
  char end = 0;
  (void)read_some(reports, &end, 1);
  report(LEAVING);
  _exit(0);
}

// Returns what the stand-in says, SIGKILL if it has been killed, or LEAVING if it says nothing.
static int next_report(int socket) {
  unsigned char byte = 0;
  struct pollfd event = {.fd = socket, .events = POLLIN};
  int ready = 0;
  while ((ready = poll(&event, 1, PATIENCE_MILLISECONDS)) < 0 && errno == EINTR) {
  }
  if (ready <= 0) {
    return LEAVING;
  }
  return read_some(socket, &byte, 1) == 1 ? byte : SIGKILL;
}

void stand_ins_add(int gate, int pid_namespace, const struct message *order,
                   const struct message *opened) {
  int process = platform_open_process((pid_t)message_number(order, OUTER_NUMBER));
  if (process < 0 || stand_in_count == MAX_STAND_INS ||
      !platform_set_next_pid(pid_namespace, (pid_t)message_number(order, INNER_NUMBER))) {
    close_descriptor(&process);
    return;
  }
  int ends[2];
  make_socket_pair(ends);
  struct message passed = *order;
  passed.descriptor_count = 0;
  message_add_descriptor(&passed, ends[1]);
  size_t sockets = message_number(order, TAKES_OPENED) != 0 ? opened->descriptor_count : 0;
  for (size_t at = 0; at < sockets && passed.descriptor_count < MAX_DESCRIPTORS; at++) {
    message_add_descriptor(&passed, opened->descriptors[at]);
  }
  bool sent = message_send(&(struct link){.fd = gate}, &passed);
  close(ends[1]);
  if (sent && next_report(ends[0]) == ALIVE) {
    stand_ins[stand_in_count++] =
        (struct stand_in){ends[0], process, (pid_t)message_number(order, INNER_NUMBER),
                          (pid_t)message_number(order, GROUP), false};
  } else {
    close(ends[0]);
    close(process);
  }
}

void stand_ins_expect_kill(pid_t target) {
  for (struct stand_in *one = stand_ins; one < stand_ins + stand_in_count; one++) {
    one->doomed |= target == 0 || target == -1 || target == one->number || target == -one->number ||
                   target == -one->group;
  }
}

size_t stand_ins_events(struct pollfd *events) {
  for (size_t at = 0; at < stand_in_count; at++) {
    events[2 * at] = (struct pollfd){.fd = stand_ins[at].socket, .events = POLLIN};
    events[(2 * at) + 1] = (struct pollfd){.fd = stand_ins[at].process, .events = POLLIN};
  }
  return 2 * stand_in_count;
}

static void end(struct stand_in *stand_in) {
  close_descriptor(&stand_in->socket);
  close_descriptor(&stand_in->process);
}

// The command can trace a stand-in and have it say anything, so the list is checked here.
static void hear(struct stand_in *stand_in) {
  int signal = next_report(stand_in->socket);
  bool allowed = signal == SIGKILL && stand_in->doomed;
  for (size_t at = 0; at < PASSED_ON_COUNT; at++) {
    allowed |= signal == PASSED_ON[at];
  }
  if (allowed) {
    platform_signal_process(stand_in->process, signal);
  }
  if (!allowed || signal == SIGKILL) {
    end(stand_in);
  }
}

void stand_ins_hear(const struct pollfd *events, size_t count) {
  for (size_t at = 0; at < stand_in_count && 2 * at < count; at++) {
    if (events[(2 * at) + 1].revents != 0) {
      end(&stand_ins[at]);
    } else if (events[2 * at].revents != 0) {
      hear(&stand_ins[at]);
    }
  }
}

void stand_ins_release(void) {
  enum { MAX_LAST_SIGNALS = 100 };
  for (size_t at = 0; at < stand_in_count; at++) {
    (void)shutdown(stand_ins[at].socket, SHUT_WR);
  }
  for (size_t at = 0; at < stand_in_count; at++) {
    for (int heard = 0; stand_ins[at].socket >= 0 && heard < MAX_LAST_SIGNALS; heard++) {
      hear(&stand_ins[at]);
    }
    end(&stand_ins[at]);
  }
  stand_in_count = 0;
}
