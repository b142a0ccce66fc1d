// Towards its caller the launcher behaves like the command: it forwards signals, and stops and dies
// when the command does.
#ifndef HOSTGATE_SIGNALS_H
#define HOSTGATE_SIGNALS_H

#include <signal.h>
#include <stdbool.h>

// What a program inherits of its caller's signals.
struct signal_state {
  sigset_t blocked;
  sigset_t ignored;
};

// Records the caller's state. From then on a closed pipe is an error, and children are waited for.
void signals_begin(void);

const struct signal_state *signals_of_caller(void);

// Gives this process that state, just before it starts a program.
void signals_restore(const struct signal_state *state);

// Blocks SIGCHLD and all that can be passed on.
void signals_block(void);

// Catches SIGCHLD and, if `all`, every signal that can be passed on and that the caller does not
// ignore. Returns a descriptor that is readable while signals_next has one.
int signals_catch(bool all);

// Returns the next signal that was caught, or 0.
int signals_next(void);

// Takes a blocked signal that is pending, and tells whether there was one.
bool signals_take_pending(int signal);

bool signal_terminates(int signal);

// Tells whether a caller uses this signal to interrupt a command, as with SIGINT.
bool signal_interrupts(int signal);

// Returns such a signal if one is blocked and pending, or 0.
int signals_pending_interrupt(void);

// Stops this process as a job is stopped, until it is continued or `wake` has input.
void signals_stop_self(int signal, int wake);

_Noreturn void signals_die_of(int signal);

#endif
