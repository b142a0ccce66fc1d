#include "signals.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "descriptors.h"
#include "platform.h"

enum { KILLED_BY_SIGNAL = 128 };

static const int PASSED_ON[] = {SIGHUP,  SIGINT,  SIGQUIT,   SIGTERM, SIGUSR1, SIGUSR2,
                                SIGALRM, SIGPROF, SIGVTALRM, SIGXCPU, SIGABRT, SIGWINCH,
                                SIGCONT, SIGTSTP, SIGTTIN,   SIGTTOU};
enum { PASSED_ON_COUNT = sizeof PASSED_ON / sizeof *PASSED_ON };

static struct signal_state caller;
static int queue[2] = {-1, -1};

static void set_handler(int signal, void (*handler)(int)) {
  struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
  sigaction(signal, &action, NULL);
}

static sigset_t only(int signal) {
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, signal);
  return set;
}

static void mask(int how, int signal) {
  sigset_t set = only(signal);
  sigprocmask(how, &set, NULL);
}

static void record(int signal) {
  struct sigaction action;
  if (sigaction(signal, NULL, &action) == 0 && action.sa_handler == SIG_IGN) {
    sigaddset(&caller.ignored, signal);
  }
}

void signals_begin(void) {
  sigprocmask(SIG_BLOCK, NULL, &caller.blocked);
  sigemptyset(&caller.ignored);
  for (size_t at = 0; at < PASSED_ON_COUNT; at++) {
    record(PASSED_ON[at]);
  }
  record(SIGPIPE);
  record(SIGCHLD);
  set_handler(SIGPIPE, SIG_IGN);
  set_handler(SIGCHLD, SIG_DFL);
}

const struct signal_state *signals_of_caller(void) { return &caller; }

static void restore(const struct signal_state *state, int signal) {
  set_handler(signal, sigismember(&state->ignored, signal) ? SIG_IGN : SIG_DFL);
}

void signals_restore(const struct signal_state *state) {
  for (size_t at = 0; at < PASSED_ON_COUNT; at++) {
    restore(state, PASSED_ON[at]);
  }
  restore(state, SIGPIPE);
  restore(state, SIGCHLD);
  sigprocmask(SIG_SETMASK, &state->blocked, NULL);
}

void signals_block(void) {
  sigset_t set = only(SIGCHLD);
  for (size_t at = 0; at < PASSED_ON_COUNT; at++) {
    sigaddset(&set, PASSED_ON[at]);
  }
  sigprocmask(SIG_BLOCK, &set, NULL);
}

static void enqueue(int signal) {
  int saved = errno;
  unsigned char number = (unsigned char)signal;
  // A full pipe already holds thousands of signals.
  (void)!write(queue[1], &number, 1);
  errno = saved;
}

int signals_catch(bool all) {
  if (queue[0] < 0) {
    make_pipe(queue);
    (void)fcntl(queue[0], F_SETFL, O_NONBLOCK);
    (void)fcntl(queue[1], F_SETFL, O_NONBLOCK);
  }
  sigset_t caught = only(SIGCHLD);
  set_handler(SIGCHLD, enqueue);
  for (size_t at = 0; all && at < PASSED_ON_COUNT; at++) {
    if (!sigismember(&caller.ignored, PASSED_ON[at])) {
      set_handler(PASSED_ON[at], enqueue);
      sigaddset(&caught, PASSED_ON[at]);
    }
  }
  sigprocmask(SIG_UNBLOCK, &caught, NULL);
  return queue[0];
}

int signals_next(void) {
  unsigned char number = 0;
  return read(queue[0], &number, 1) == 1 ? number : 0;
}

bool signals_take_pending(int signal) {
  sigset_t pending;
  sigset_t set = only(signal);
  int taken = 0;
  return sigpending(&pending) == 0 && sigismember(&pending, signal) && sigwait(&set, &taken) == 0;
}

static bool is_job_stop(int signal) {
  return signal == SIGTSTP || signal == SIGTTIN || signal == SIGTTOU;
}

bool signal_terminates(int signal) {
  return !is_job_stop(signal) && signal != SIGCONT && signal != SIGWINCH && signal != SIGCHLD;
}

bool signal_interrupts(int signal) {
  return signal == SIGHUP || signal == SIGINT || signal == SIGQUIT || signal == SIGTERM;
}

int signals_pending_interrupt(void) {
  sigset_t pending;
  for (size_t at = 0; at < PASSED_ON_COUNT && sigpending(&pending) == 0; at++) {
    int signal = PASSED_ON[at];
    if (signal_interrupts(signal) && sigismember(&pending, signal) &&
        !sigismember(&caller.ignored, signal)) {
      return signal;
    }
  }
  return 0;
}

// The stop is made pending before the last look at `wake`. Input that comes later sends SIGCONT,
// which discards a pending stop, so none is missed. SIGSTOP cannot be made pending.
void signals_stop_self(int signal, int wake) {
  int stop = is_job_stop(signal) ? signal : SIGTSTP;
  struct sigaction before;
  sigaction(stop, NULL, &before);
  mask(SIG_BLOCK, stop);
  set_handler(stop, SIG_DFL);
  platform_continue_on_input(wake, true);
  (void)raise(stop);
  if (is_readable(wake)) {
    // Ignoring a signal discards it.
    set_handler(stop, SIG_IGN);
  }
  mask(SIG_UNBLOCK, stop);
  platform_continue_on_input(wake, false);
  sigaction(stop, &before, NULL);
}

void signals_die_of(int signal) {
  struct rlimit no_core = {0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  platform_forbid_inspection();
  set_handler(signal, SIG_DFL);
  mask(SIG_UNBLOCK, signal);
  (void)raise(signal);
  _exit(KILLED_BY_SIGNAL + signal);
}
