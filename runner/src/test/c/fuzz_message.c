// A libFuzzer target for the protocol's reader. Whatever it accepts must be safe to use, and must
// give the same bytes when it is sent again.
#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "../../main/c/buffer.h"
#include "../../main/c/descriptors.h"
#include "../../main/c/message.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_fields(const struct message *message) {
  for (size_t field = 0; field < message->field_count; field++) {
    struct bytes bytes = message->fields[field];
    assert(strlen(message_text(message, field)) <= bytes.size);
    char **items = message_list(message, field, 0);
    for (char **item = items; *item != NULL; item++) {
      assert(*item >= bytes.data && *item + strlen(*item) < bytes.data + bytes.size);
    }
    free((void *)items);
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  int ends[2];
  make_socket_pair(ends);
  // .ci/check-launcher keeps the input smaller than a socket's buffer.
  write_all(ends[0], data, size);
  shutdown(ends[0], SHUT_WR);
  struct link link = {.fd = ends[1]};
  struct message message;
  for (size_t at = 0; message_receive(&link, &message); message_free(&message)) {
    check_fields(&message);
    struct buffer again = {0};
    assert(message_send(&link, &message) && buffer_read(&again, ends[0]) > 0);
    assert(at + again.size <= size && memcmp(again.data, data + at, again.size) == 0);
    at += again.size;
    buffer_free(&again);
  }
  close(ends[0]);
  close(ends[1]);
  return 0;
}
