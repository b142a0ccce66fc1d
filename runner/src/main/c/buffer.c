#include "buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "descriptors.h"
#include "failure.h"

enum { READ_BYTES = 64 << 10 };

static void *checked(void *memory) {
  if (memory == NULL) {
    fail("there is not enough memory");
  }
  return memory;
}

void *allocate(size_t size) { return checked(calloc(size, 1)); }

char *format(const char *pattern, ...) {
  char *text = NULL;
  va_list values;
  va_start(values, pattern);
  int size = vasprintf(&text, pattern, values);
  va_end(values);
  return checked(size < 0 ? NULL : text);
}

static void reserve(struct buffer *buffer, size_t more) {
  if (buffer->data == NULL || buffer->capacity - buffer->size <= more) {
    buffer->capacity = 2 * buffer->size + more + 1;
    buffer->data = checked(realloc(buffer->data, buffer->capacity));
  }
}

void buffer_append(struct buffer *buffer, const void *data, size_t size) {
  reserve(buffer, size);
  if (size > 0) {
    memcpy(buffer->data + buffer->size, data, size);
  }
  buffer->size += size;
  buffer->data[buffer->size] = '\0';
}

void buffer_append_list(struct buffer *buffer, char *const *items) {
  for (; *items != NULL; items++) {
    buffer_append(buffer, *items, strlen(*items) + 1);
  }
}

ssize_t buffer_read(struct buffer *buffer, int fd) {
  reserve(buffer, READ_BYTES);
  ssize_t got = read_some(fd, buffer->data + buffer->size, READ_BYTES);
  buffer->size += got > 0 ? (size_t)got : 0;
  buffer->data[buffer->size] = '\0';
  return got;
}

void buffer_free(struct buffer *buffer) {
  free(buffer->data);
  *buffer = (struct buffer){0};
}
