// Memory allocation and growing buffers. Running out of memory ends the call through fail().
#ifndef HOSTGATE_BUFFER_H
#define HOSTGATE_BUFFER_H

#include <stddef.h>
#include <sys/types.h>

struct buffer {
  char *data;
  size_t size;
  size_t capacity;
};

// Returns memory that is filled with zeros.
void *allocate(size_t size) __attribute__((returns_nonnull));

char *format(const char *pattern, ...) __attribute__((format(printf, 1, 2), returns_nonnull));

// Appends the data. A NUL follows it afterwards, and is not counted in the size.
void buffer_append(struct buffer *buffer, const void *data, size_t size);

// Appends each item with its NUL, which makes the field of a message that is a list.
void buffer_append_list(struct buffer *buffer, char *const *items);

// Appends what one read gives, and returns as read does.
ssize_t buffer_read(struct buffer *buffer, int fd);

void buffer_free(struct buffer *buffer);

#endif
