#include "process_proxy.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "descriptors.h"
#include "platform.h"

enum { OUTER_NUMBER, INNER_NUMBER, NAME, ARGUMENTS, TAKES_OPENED, GROUP };

// A proxy sends a signal's number, or one of these.
enum { ALIVE = 100, LEAVING = 101 };
enum { TIMEOUT_MILLISECONDS = 1000 };

// SIGUSR1 is left out, since it makes Node open a debugger that runs any code in the job.
static const int PASSED_ON[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR2};
enum { PASSED_ON_COUNT = sizeof PASSED_ON / sizeof *PASSED_ON };

static char *title;
static size_t title_size;
static int reports = -1;

static struct proxy {
  int socket;
  int process;
  pid_t number;
  pid_t group;
  // Whether the command has sent it SIGKILL. A caller that kills all of its own descendants does
  // not count.
  bool kill_requested;
} proxies[MAX_PROCESS_PROXIES];
static size_t proxy_count;

void process_proxy_reserve_title(char *start, size_t size) {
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

void process_proxy_start(const struct message *request) {
  if (request->descriptor_count == 0 || platform_fork_sibling() != 0) {
    return;
  }
  // A signal to the command's group is not meant for the job.
  if (setpgid(0, (pid_t)message_number(request, GROUP)) < 0) {
    (void)setpgid(0, 0);
  }
  reports = request->descriptors[0];
  struct bytes arguments = request->fields[ARGUMENTS];
  memset(title, 0, title_size);
  memcpy(title, arguments.data, arguments.size < title_size ? arguments.size : title_size - 1);
  close_all_but(request->descriptors, request->descriptor_count);
  platform_allow_inspection_as(message_text(request, NAME));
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

// Returns the proxy's next report, SIGKILL if it has been killed, or LEAVING if it reports nothing.
static int next_report(int socket) {
  unsigned char byte = 0;
  struct pollfd event = {.fd = socket, .events = POLLIN};
  int ready = 0;
  while ((ready = poll(&event, 1, TIMEOUT_MILLISECONDS)) < 0 && errno == EINTR) {
  }
  if (ready <= 0) {
    return LEAVING;
  }
  return read_some(socket, &byte, 1) == 1 ? byte : SIGKILL;
}

void process_proxies_add(int command_socket, int pid_namespace, const struct message *request,
                         const struct message *opened) {
  int process = platform_open_process((pid_t)message_number(request, OUTER_NUMBER));
  if (process < 0 || proxy_count == MAX_PROCESS_PROXIES ||
      !platform_set_next_pid(pid_namespace, (pid_t)message_number(request, INNER_NUMBER))) {
    close_descriptor(&process);
    return;
  }
  int ends[2];
  make_socket_pair(ends);
  struct message passed = *request;
  passed.descriptor_count = 0;
  message_add_descriptor(&passed, ends[1]);
  size_t sockets = message_number(request, TAKES_OPENED) != 0 ? opened->descriptor_count : 0;
  for (size_t at = 0; at < sockets && passed.descriptor_count < MAX_DESCRIPTORS; at++) {
    message_add_descriptor(&passed, opened->descriptors[at]);
  }
  bool sent = message_send(&(struct link){.fd = command_socket}, &passed);
  close(ends[1]);
  if (sent && next_report(ends[0]) == ALIVE) {
    proxies[proxy_count++] =
        (struct proxy){ends[0], process, (pid_t)message_number(request, INNER_NUMBER),
                       (pid_t)message_number(request, GROUP), false};
  } else {
    close(ends[0]);
    close(process);
  }
}

void process_proxies_expect_kill(pid_t target) {
  for (struct proxy *one = proxies; one < proxies + proxy_count; one++) {
    one->kill_requested |= target == 0 || target == -1 || target == one->number ||
                           target == -one->number || target == -one->group;
  }
}

size_t process_proxies_events(struct pollfd *events) {
  for (size_t at = 0; at < proxy_count; at++) {
    events[2 * at] = (struct pollfd){.fd = proxies[at].socket, .events = POLLIN};
    events[(2 * at) + 1] = (struct pollfd){.fd = proxies[at].process, .events = POLLIN};
  }
  return 2 * proxy_count;
}

static void end(struct proxy *proxy) {
  close_descriptor(&proxy->socket);
  close_descriptor(&proxy->process);
}

// Forwards a signal that a proxy reports. The command can trace a proxy and make it report
// anything, so the signal is checked here.
static void handle_report(struct proxy *proxy) {
  int signal = next_report(proxy->socket);
  bool allowed = signal == SIGKILL && proxy->kill_requested;
  for (size_t at = 0; at < PASSED_ON_COUNT; at++) {
    allowed |= signal == PASSED_ON[at];
  }
  if (allowed) {
    platform_signal_process(proxy->process, signal);
  }
  if (!allowed || signal == SIGKILL) {
    end(proxy);
  }
}

void process_proxies_handle_events(const struct pollfd *events, size_t count) {
  for (size_t at = 0; at < proxy_count && 2 * at < count; at++) {
    if (events[(2 * at) + 1].revents != 0) {
      end(&proxies[at]);
    } else if (events[2 * at].revents != 0) {
      handle_report(&proxies[at]);
    }
  }
}

void process_proxies_release(void) {
  enum { MAX_LAST_SIGNALS = 100 };
  for (size_t at = 0; at < proxy_count; at++) {
    (void)shutdown(proxies[at].socket, SHUT_WR);
  }
  for (size_t at = 0; at < proxy_count; at++) {
    for (int reported = 0; proxies[at].socket >= 0 && reported < MAX_LAST_SIGNALS; reported++) {
      handle_report(&proxies[at]);
    }
    end(&proxies[at]);
  }
  proxy_count = 0;
}
