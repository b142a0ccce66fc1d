#include "streams.h"

#include <unistd.h>

#include "buffer.h"
#include "descriptors.h"
#include "failure.h"

enum { STREAM, TEXT };

// The JVM reads no more of a hook's input either.
enum { MAX_HOOK_INPUT_BYTES = 16 << 20 };

static struct buffer input;
static size_t input_sent;
static bool input_ended;
static struct buffer output;
static struct buffer errors;

void streams_rewind(void) {
  input_sent = 0;
  output.size = 0;
  errors.size = 0;
}

bool streams_have_read_input(void) { return input.size > 0; }

bool streams_send_input(const struct link *link, bool keep) {
  deadline_awaits_input(true);
  // A hook needs all of its input, and gets it in one message.
  while (!input_ended &&
         (input.size == input_sent || (is_hook() && input.size < MAX_HOOK_INPUT_BYTES))) {
    input_ended = buffer_read(&input, STDIN_FILENO) <= 0;
  }
  deadline_awaits_input(false);
  struct message reply = {.type = MESSAGE_INPUT};
  message_add_bytes(&reply, input.data + input_sent, input.size - input_sent);
  message_add_number(&reply, input_ended);
  input.size = keep ? input.size : 0;
  input_sent = input.size;
  return message_send(link, &reply);
}

void streams_hold(const struct message *message) {
  struct buffer *held = message_number(message, STREAM) == STDOUT_FILENO ? &output : &errors;
  buffer_append(held, message->fields[TEXT].data, message->fields[TEXT].size);
}

bool streams_flush(void) {
  (void)write_all(STDERR_FILENO, errors.data, errors.size);
  bool written = write_all(STDOUT_FILENO, output.data, output.size);
  output.size = 0;
  errors.size = 0;
  return written;
}
