// How a call ends when hostgate itself cannot go on. An agent runs the command if its hook merely
// fails or takes too long, so a hook reports any failure as a denial, and has a deadline.
#ifndef HOSTGATE_FAILURE_H
#define HOSTGATE_FAILURE_H

#include <stdbool.h>

enum { STATUS_ERROR = 2, STATUS_NOT_STARTED = 125 };

// Chooses from hostgate's arguments how a failure is reported.
void failure_configure(char *const *arguments);

// For a hook this starts the deadline, or carries it on after an exec.
void deadline_start(void);

bool is_hook(void);
int failure_status(void);
unsigned deadline_seconds(void);

// Sets whether a denial at the deadline should blame the agent's input.
void deadline_awaits_input(bool awaits);

// Suspends the deadline while an answer is printed or a program is started.
void deadline_suspend(void);

_Noreturn void fail(const char *pattern, ...) __attribute__((format(printf, 1, 2)));

#endif
