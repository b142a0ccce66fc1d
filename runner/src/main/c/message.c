#include "message.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "buffer.h"

enum { HEADER_BYTES = 8, NUMBER_BYTES = 4 };

// The fields of each type: n is a number, t text without a NUL, b any bytes, and l a list of texts
// that each end with a NUL.
static const char *const SIGNATURES[] = {
    [MESSAGE_CALL] = "ntnnlltl",
    [MESSAGE_RECOVER] = "nl",
    [MESSAGE_INPUT] = "bn",
    [MESSAGE_ANSWER] = "b",
    [MESSAGE_LOCKED] = "nt",
    [MESSAGE_STARTED] = "nnnnn",
    [MESSAGE_OPENED] = "nln",
    [MESSAGE_ATTEMPT] = "btbbn",
    [MESSAGE_ENDED] = "nn",
    [MESSAGE_OUTPUT] = "nb",
    [MESSAGE_EXIT] = "n",
    [MESSAGE_RETRY] = "n",
    [MESSAGE_READ] = "",
    [MESSAGE_ASK] = "tnn",
    [MESSAGE_WITHDRAW] = "",
    [MESSAGE_LOCK] = "t",
    [MESSAGE_SANDBOX] = "lbbnnltlln",
    [MESSAGE_OPEN] = "nnbt",
    [MESSAGE_EXEC] = "tllb",
    [MESSAGE_RESUME] = "b",
    [MESSAGE_ABORT] = "",
    [MESSAGE_SETUP] = "bbnnbbll",
    [MESSAGE_READY] = "n",
    [MESSAGE_SIGNAL] = "n",
    [MESSAGE_CHANGED] = "n",
    [MESSAGE_INTERRUPTED] = "n",
    [MESSAGE_DELIVERING] = "",
    [MESSAGE_FEATURES] = "tn",
    [MESSAGE_FILE_CALL] = "ntttnnn",
    [MESSAGE_MOUNTED] = "t",
    [MESSAGE_PROBE] = "",
    [MESSAGE_DECISION] = "nnt",
    [MESSAGE_COPY_MOUNTS] = "lnt",
    [MESSAGE_ATTACH_MOUNTS] = "l",
    [MESSAGE_LEFT_RUNNING] = "n",
    [MESSAGE_LISTENING] = "bbtttt",
    [MESSAGE_PROCESS_PROXY] = "nntlnn",
    [MESSAGE_DETACH] = "",
    [MESSAGE_FIRST_PID] = "",
    [MESSAGE_ENDING] = "",
    [MESSAGE_WRAPPED_CALL] = "ntnnlltl",
    [MESSAGE_PASS_CALL] = "tnnll",
};

union descriptor_space {
  struct cmsghdr header;
  char bytes[CMSG_SPACE(sizeof(int))];
};

static uint32_t decode(const void *place) {
  const unsigned char *at = place;
  return (uint32_t)at[0] << 24U | (uint32_t)at[1] << 16U | (uint32_t)at[2] << 8U | at[3];
}

static void encode(unsigned char *at, uint32_t number) {
  at[0] = (unsigned char)(number >> 24U);
  at[1] = (unsigned char)(number >> 16U);
  at[2] = (unsigned char)(number >> 8U);
  at[3] = (unsigned char)number;
}

static void append_number(struct buffer *frame, size_t number) {
  unsigned char encoded[NUMBER_BYTES];
  encode(encoded, (uint32_t)number);
  buffer_append(frame, encoded, sizeof encoded);
}

void message_add_bytes(struct message *message, const void *data, size_t size) {
  assert(message->field_count < MAX_FIELDS);
  message->fields[message->field_count++] = (struct bytes){data, size};
}

void message_add_text(struct message *message, const char *text) {
  message_add_bytes(message, text, strlen(text));
}

void message_add_number(struct message *message, uint32_t number) {
  assert(message->field_count < MAX_FIELDS);
  unsigned char *place = message->numbers[message->field_count];
  encode(place, number);
  message_add_bytes(message, place, NUMBER_BYTES);
}

void message_add_descriptor(struct message *message, int fd) {
  assert(message->descriptor_count < MAX_DESCRIPTORS);
  message->descriptors[message->descriptor_count++] = fd;
}

uint32_t message_number(const struct message *message, size_t field) {
  return decode(message->fields[field].data);
}

const char *message_text(const struct message *message, size_t field) {
  return message->fields[field].data;
}

char **message_list(const struct message *message, size_t field, size_t spare) {
  struct bytes list = message->fields[field];
  size_t count = 0;
  for (size_t at = 0; at < list.size; at++) {
    count += list.data[at] == '\0';
  }
  char **items = allocate((count + spare + 1) * sizeof *items);
  char *next = message->body + (list.data - message->body);
  for (size_t item = 0; item < count; item++) {
    items[item] = next;
    next += strlen(next) + 1;
  }
  return items;
}

static bool may_retry(const struct link *link) {
  if (errno == EAGAIN) {
    return link->keeps_waiting != NULL && link->keeps_waiting();
  }
  return errno == EINTR;
}

static bool send_all(const struct link *link, const char *data, size_t size) {
  while (size > 0) {
    ssize_t sent = write(link->fd, data, size);
    if (sent >= 0) {
      data += sent;
      size -= (size_t)sent;
    } else if (!may_retry(link)) {
      return false;
    }
  }
  return true;
}

static bool receive_all(const struct link *link, void *place, size_t size) {
  char *at = place;
  while (size > 0) {
    ssize_t got = read(link->fd, at, size);
    if (got > 0) {
      at += got;
      size -= (size_t)got;
    } else if (got == 0 || !may_retry(link)) {
      return false;
    }
  }
  return true;
}

static struct msghdr envelope_for(struct iovec *byte, union descriptor_space *space) {
  memset(space, 0, sizeof *space);
  return (struct msghdr){
      .msg_iov = byte, .msg_iovlen = 1, .msg_control = space, .msg_controllen = sizeof *space};
}

static bool send_descriptor(const struct link *link, int fd) {
  char mark = '\0';
  struct iovec byte = {&mark, 1};
  union descriptor_space space;
  struct msghdr envelope = envelope_for(&byte, &space);
  space.header.cmsg_level = SOL_SOCKET;
  space.header.cmsg_type = SCM_RIGHTS;
  space.header.cmsg_len = CMSG_LEN(sizeof fd);
  memcpy(CMSG_DATA(&space.header), &fd, sizeof fd);
  while (sendmsg(link->fd, &envelope, 0) < 0) {
    if (!may_retry(link)) {
      return false;
    }
  }
  return true;
}

static int receive_descriptor(const struct link *link) {
  char mark = '\0';
  struct iovec byte = {&mark, 1};
  union descriptor_space space;
  struct msghdr envelope = envelope_for(&byte, &space);
  while (recvmsg(link->fd, &envelope, 0) < 0) {
    if (!may_retry(link)) {
      return -1;
    }
  }
  int fd = -1;
  if (space.header.cmsg_type == SCM_RIGHTS && space.header.cmsg_len >= CMSG_LEN(sizeof fd)) {
    memcpy(&fd, CMSG_DATA(&space.header), sizeof fd);
    (void)fcntl(fd, F_SETFD, FD_CLOEXEC);
  }
  return fd;
}

bool message_send(const struct link *link, const struct message *message) {
  size_t size = 0;
  for (size_t field = 0; field < message->field_count; field++) {
    size += NUMBER_BYTES + message->fields[field].size + 1;
  }
  struct buffer frame = {0};
  append_number(&frame, size);
  append_number(&frame, (size_t)message->type << 16U | message->descriptor_count);
  for (size_t field = 0; field < message->field_count; field++) {
    append_number(&frame, message->fields[field].size);
    buffer_append(&frame, message->fields[field].data, message->fields[field].size);
    buffer_append(&frame, "", 1);
  }
  bool sent = send_all(link, frame.data, frame.size);
  buffer_free(&frame);
  for (size_t at = 0; sent && at < message->descriptor_count; at++) {
    sent = send_descriptor(link, message->descriptors[at]);
  }
  return sent;
}

static bool fits(char kind, struct bytes field) {
  switch (kind) {
    case 'n':
      return field.size == NUMBER_BYTES;
    case 't':
      return memchr(field.data, '\0', field.size) == NULL;
    case 'l':
      return field.size == 0 || field.data[field.size - 1] == '\0';
    default:
      return true;
  }
}

static bool split_fields(struct message *message, size_t size) {
  size_t at = 0;
  for (const char *kind = SIGNATURES[message->type]; *kind != '\0'; kind++) {
    if (size - at <= NUMBER_BYTES) {
      return false;
    }
    struct bytes field = {message->body + at + NUMBER_BYTES, decode(message->body + at)};
    at += NUMBER_BYTES;
    if (field.size >= size - at || field.data[field.size] != '\0' || !fits(*kind, field)) {
      return false;
    }
    at += field.size + 1;
    message_add_bytes(message, field.data, field.size);
  }
  return at == size;
}

bool message_receive(const struct link *link, struct message *message) {
  *message = (struct message){0};
  unsigned char header[HEADER_BYTES];
  if (!receive_all(link, header, sizeof header)) {
    return false;
  }
  size_t size = decode(header);
  uint32_t type = decode(header + NUMBER_BYTES) >> 16U;
  size_t descriptors = decode(header + NUMBER_BYTES) & UINT16_MAX;
  if (size > MAX_BODY_BYTES || descriptors > MAX_DESCRIPTORS ||
      type >= sizeof SIGNATURES / sizeof *SIGNATURES || SIGNATURES[type] == NULL) {
    return false;
  }
  message->type = (enum message_type)type;
  message->body = allocate(size + 1);
  bool whole = receive_all(link, message->body, size) && split_fields(message, size);
  while (whole && message->descriptor_count < descriptors) {
    int fd = receive_descriptor(link);
    message_add_descriptor(message, fd);
    whole = fd >= 0;
  }
  if (!whole) {
    message_free(message);
  }
  return whole;
}

void message_free(struct message *message) {
  for (size_t at = 0; at < message->descriptor_count; at++) {
    if (message->descriptors[at] >= 0) {
      close(message->descriptors[at]);
    }
  }
  free(message->body);
  *message = (struct message){0};
}
