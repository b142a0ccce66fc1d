// The ways to answer a trapped system call.
#ifndef HOSTGATE_TRAP_ANSWERS_H
#define HOSTGATE_TRAP_ANSWERS_H

#include <stdbool.h>
#include <stdint.h>

// The call returns 0, or fails with the error.
void trap_answer(int notify_fd, uint64_t id, int error);

// The call returns a duplicate of the descriptor, which is closed here.
void trap_answer_with_file(int notify_fd, uint64_t id, int fd, bool close_on_exec, bool executable);

#endif
