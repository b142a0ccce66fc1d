// The messages between the launcher and the JVM, and between the launcher and the sandbox's init.
// dev.hostgate.protocol.MessageType is the same table in Java.
//
// A message is a header of eight bytes (the body's length, the type, the number of descriptors; all
// big-endian), the body, and then one byte for each descriptor, which travels with that byte. The
// body is a row of fields, each a length of four bytes, that many bytes, and a NUL. A message that
// does not fit its type ends the connection.
#ifndef HOSTGATE_MESSAGE_H
#define HOSTGATE_MESSAGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PROTOCOL_VERSION = 1, MAX_FIELDS = 10, MAX_DESCRIPTORS = 10, MAX_BODY_BYTES = 32 << 20 };

enum message_type {
  // From the launcher to the JVM, with the fields of each.

  // Version, folder, which streams are terminals, umask, arguments and environment.
  MESSAGE_CALL = 1,
  // Version, and the cleaning up that a lost JVM left undone.
  MESSAGE_RECOVER = 2,
  // Bytes of standard input, and whether it has ended.
  MESSAGE_INPUT = 3,
  // The line that was typed at the terminal.
  MESSAGE_ANSWER = 4,
  // Whether the lock was taken, and the error.
  MESSAGE_LOCKED = 5,
  // The init's process, whether attempts are watched, and where to find the namespaces.
  MESSAGE_STARTED = 6,
  // The request's number, each item's error and whether a connection timed out, with the
  // descriptors.
  MESSAGE_OPENED = 7,
  // Id, protocol, program, address, and whether it connects, sends or binds.
  MESSAGE_ATTEMPT = 8,
  // Whether the sandbox got as far as the command, and the status.
  MESSAGE_ENDED = 9,
  // Whether the caller has interrupted the call, as with Ctrl-C.
  MESSAGE_INTERRUPTED = 26,
  // Why writes cannot be supervised, if so, and Landlock's version.
  MESSAGE_FEATURES = 28,
  // Operation, program, two paths, flags, mode, and whether the launcher would make the call.
  MESSAGE_FILE_CALL = 29,
  // The error, if any.
  MESSAGE_MOUNTED = 30,
  // The status of a command that has left processes behind.
  MESSAGE_LEFT_RUNNING = 35,
  // Id, address, the program's descriptor, the socket, and a Unix socket's file.
  MESSAGE_LISTENING = 36,
  // The same as CALL, for a call from inside `hostgate wrap`.
  MESSAGE_WRAPPED_CALL = 41,

  // From the JVM to the launcher, with what each asks it to do.

  // Write to a standard stream.
  MESSAGE_OUTPUT = 10,
  // Exit with this status.
  MESSAGE_EXIT = 11,
  // Make the call again, to a new server or to a JVM of its own.
  MESSAGE_RETRY = 12,
  // Read standard input.
  MESSAGE_READ = 13,
  // Put a question at the terminal.
  MESSAGE_ASK = 14,
  // Take that question away.
  MESSAGE_WITHDRAW = 15,
  // Hold a file lock for as long as the sandbox lives.
  MESSAGE_LOCK = 16,
  // Start a sandbox that waits for its command.
  MESSAGE_SANDBOX = 17,
  // Open a tun device or sockets in the sandbox's network, or a connection in another's.
  MESSAGE_OPEN = 18,
  // Start the command in the waiting sandbox, or else in place of the launcher.
  MESSAGE_EXEC = 19,
  // Let an attempt go on.
  MESSAGE_RESUME = 20,
  // End the waiting sandbox without a command.
  MESSAGE_ABORT = 21,
  // Answer with INTERRUPTED, while the ended command's last bytes are passed on.
  MESSAGE_DELIVERING = 27,
  // Answer with FEATURES.
  MESSAGE_PROBE = 31,
  // Let a call on a file go on, make it on another file, or answer it.
  MESSAGE_DECISION = 32,
  // Copy mounts from the machine or from a sandbox.
  MESSAGE_COPY_MOUNTS = 33,
  // Attach those copies in this sandbox.
  MESSAGE_ATTACH_MOUNTS = 34,
  // Add a proxy for a process of another sandbox.
  MESSAGE_PROCESS_PROXY = 37,
  // Go on in a child that has left the caller. Sent again, let the call return.
  MESSAGE_DETACH = 38,

  // Between the launcher and the init.

  MESSAGE_SETUP = 22,
  MESSAGE_READY = 23,
  MESSAGE_SIGNAL = 24,
  MESSAGE_CHANGED = 25,
  MESSAGE_FIRST_PID = 39,
  MESSAGE_ENDING = 40,

  // From inside a wrap to its broker. Those two also use SIGNAL and CHANGED.

  // The folder, arguments, environment and descriptors 0 to 9 of a call.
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
