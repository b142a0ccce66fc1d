// Small operations on descriptors. Everything that the launcher opens is close-on-exec unless it is
// passed on purpose, so that the command gets exactly the caller's descriptors.
#ifndef HOSTGATE_DESCRIPTORS_H
#define HOSTGATE_DESCRIPTORS_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

// Fills any closed standard stream, so that none of the launcher's own descriptors gets its number.
void reserve_standard_streams(void);

void set_inherited(int fd, bool inherited);
void make_socket_pair(int ends[2]);
void make_pipe(int ends[2]);
void redirect_to_null(int fd);

// Closes a descriptor unless it is -1, and makes it -1.
void close_descriptor(int *fd);

void close_all_but(const int *kept, size_t count);

// Closes the descriptors that the caller has passed, and redirects the standard streams to
// /dev/null.
void close_inherited(void);

// These two wait even if the caller has made the descriptor non-blocking.
ssize_t read_some(int fd, void *place, size_t size);
bool write_all(int fd, const void *data, size_t size);

bool is_readable(int fd);

#endif
