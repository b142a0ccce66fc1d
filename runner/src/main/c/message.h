// The messages between the launcher and the JVM, and between the launcher and the sandbox's init.
// docs/launcher.md describes each. dev.hostgate.protocol.MessageType is the same table in Java.
//
// A message is a header of eight bytes (the body's length, the type, the number of descriptors; all
// big-endian), the body, and then one byte for each descriptor, which travels with that byte. The
// body is a row of fields, each a length of four bytes, that many bytes, and a NUL.
#ifndef HOSTGATE_MESSAGE_H
#define HOSTGATE_MESSAGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PROTOCOL_VERSION = 1, MAX_FIELDS = 10, MAX_DESCRIPTORS = 10, MAX_BODY_BYTES = 32 << 20 };

enum message_type {
  // From the launcher to the JVM.
  MESSAGE_CALL = 1,
  MESSAGE_RECOVER = 2,
  MESSAGE_INPUT = 3,
  MESSAGE_ANSWER = 4,
  MESSAGE_LOCKED = 5,
  MESSAGE_STARTED = 6,
  MESSAGE_OPENED = 7,
  MESSAGE_ATTEMPT = 8,
  MESSAGE_ENDED = 9,
  MESSAGE_INTERRUPTED = 26,
  MESSAGE_FEATURES = 28,
  MESSAGE_FILE_CALL = 29,
  MESSAGE_MOUNTED = 30,
  MESSAGE_LEFT_RUNNING = 35,
  MESSAGE_LISTENING = 36,
  MESSAGE_WRAPPED_CALL = 41,
  // From the JVM to the launcher.
  MESSAGE_OUTPUT = 10,
  MESSAGE_EXIT = 11,
  MESSAGE_RETRY = 12,
  MESSAGE_READ = 13,
  MESSAGE_ASK = 14,
  MESSAGE_WITHDRAW = 15,
  MESSAGE_LOCK = 16,
  MESSAGE_SANDBOX = 17,
  MESSAGE_OPEN = 18,
  MESSAGE_EXEC = 19,
  MESSAGE_RESUME = 20,
  MESSAGE_ABORT = 21,
  MESSAGE_DELIVERING = 27,
  MESSAGE_PROBE = 31,
  MESSAGE_DECISION = 32,
  MESSAGE_COPY_MOUNTS = 33,
  MESSAGE_ATTACH_MOUNTS = 34,
  MESSAGE_STAND_IN = 37,
  MESSAGE_DETACH = 38,
  // Between the launcher and the init.
  MESSAGE_SETUP = 22,
  MESSAGE_READY = 23,
  MESSAGE_SIGNAL = 24,
  MESSAGE_CHANGED = 25,
  MESSAGE_NUMBERING = 39,
  MESSAGE_ENDING = 40,
  // From inside a wrap to its broker. Those two also use SIGNAL and CHANGED.
  MESSAGE_PASS_CALL = 42,
};

struct bytes {
  const char *data;
  size_t size;
};

// In a message that was received, the fields fit the type, and a NUL follows each.
struct message {
  enum message_type type;
  size_t field_count;
  struct bytes fields[MAX_FIELDS];
  size_t descriptor_count;
  int descriptors[MAX_DESCRIPTORS];
  char *body;
  unsigned char numbers[MAX_FIELDS][4];
};

// One end of a stream socket. When the socket's own time limit passes, keeps_waiting decides.
struct link {
  int fd;
  bool (*keeps_waiting)(void);
};

// The bytes of an added field are not copied, and must last until the message has been sent.
void message_add_bytes(struct message *message, const void *data, size_t size);
void message_add_text(struct message *message, const char *text);
void message_add_number(struct message *message, uint32_t number);
void message_add_descriptor(struct message *message, int fd);

uint32_t message_number(const struct message *message, size_t field);
const char *message_text(const struct message *message, size_t field);

// Returns the items of a list and a closing NULL, with room for `spare` more. The caller frees it.
char **message_list(const struct message *message, size_t field, size_t spare);

bool message_send(const struct link *link, const struct message *message);

// Fails at the end of the stream, and on anything malformed. There is then nothing to free.
bool message_receive(const struct link *link, struct message *message);

// Frees a received message, and closes its descriptors but for those that were set to -1.
void message_free(struct message *message);

#endif
