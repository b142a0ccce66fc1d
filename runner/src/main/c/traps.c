#include "traps.h"

#include <poll.h>
#include <string.h>

#include "descriptors.h"

static void resume_at(struct traps *traps, size_t at) {
  struct buffer *waiting = &traps->waiting;
  uint64_t id = 0;
  memcpy(&id, waiting->data + at, sizeof id);
  platform_resume(traps->notify_fd, id);
  waiting->size -= sizeof id;
  memmove(waiting->data + at, waiting->data + waiting->size, sizeof id);
}

void traps_resume(struct traps *traps, struct bytes id) {
  for (size_t at = 0; id.size == sizeof(uint64_t) && at < traps->waiting.size; at += id.size) {
    if (memcmp(traps->waiting.data + at, id.data, id.size) == 0) {
      resume_at(traps, at);
      return;
    }
  }
}

void traps_settle(struct traps *traps, const struct message *decision) {
  if (traps->asking) {
    traps->asking = false;
    platform_settle_question(traps->notify_fd, decision);
  }
}

void traps_handle_lost_jvm(struct traps *traps) {
  while (traps->waiting.size > 0) {
    resume_at(traps, 0);
  }
  traps_settle(traps, NULL);
}

static void describe(const struct attempt *attempt, struct message *report) {
  message_add_bytes(report, &attempt->id, sizeof attempt->id);
  if (attempt->kind == ATTEMPT_LISTEN) {
    report->type = MESSAGE_LISTENING;
    message_add_bytes(report, &attempt->address, attempt->address_size);
    message_add_text(report, attempt->holder);
    message_add_text(report, attempt->identity);
    message_add_text(report, attempt->file);
    message_add_text(report, attempt->file_key);
  } else {
    report->type = MESSAGE_ATTEMPT;
    message_add_text(report, attempt->protocol);
    message_add_text(report, attempt->program);
    message_add_bytes(report, &attempt->address, attempt->address_size);
    message_add_number(report, attempt->kind);
  }
}

// A file that has been closed is judged before any later call goes on.
bool traps_take(struct traps *traps, short notify_events, short closed_file_events,
                struct message *report) {
  enum trap_outcome outcome = TRAP_DONE;
  if (closed_file_events != 0) {
    outcome = platform_take_closed_file();
  } else if ((notify_events & POLLIN) != 0) {
    outcome = platform_take_trapped_call(traps->notify_fd, &traps->attempt);
  } else if ((notify_events & POLLHUP) != 0) {
    close_descriptor(&traps->notify_fd);
  }
  if (outcome == TRAP_QUESTION) {
    report->type = MESSAGE_FILE_CALL;
    platform_describe_question(report);
    traps->asking = true;
  } else if (outcome == TRAP_OTHER) {
    buffer_append(&traps->waiting, &traps->attempt.id, sizeof traps->attempt.id);
    describe(&traps->attempt, report);
  }
  return outcome != TRAP_DONE;
}
