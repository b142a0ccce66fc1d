// Tests of the launcher's parts that need neither a JVM nor a sandbox. SandboxIT runs the whole of
// it.
#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../../main/c/buffer.h"
#include "../../main/c/descriptors.h"
#include "../../main/c/failure.h"
#include "../../main/c/file_rules.h"
#include "../../main/c/locks.h"
#include "../../main/c/message.h"
#include "../../main/c/signals.h"
#include "../../main/c/sockets.h"
#include "../../main/c/streams.h"

static struct link near;
static struct link far;

static struct message carried(const struct message *sent) {
  struct message received;
  assert(message_send(&near, sent) && message_receive(&far, &received));
  return received;
}

static struct message next_reply(enum message_type type) {
  struct message reply;
  assert(message_receive(&near, &reply) && reply.type == type);
  return reply;
}

static void a_message_keeps_its_fields_and_descriptors(void) {
  int ends[2];
  make_pipe(ends);
  struct message sent = {.type = MESSAGE_OPENED};
  message_add_number(&sent, 0xFEDCBA98U);
  message_add_bytes(&sent, "\0a\377", 4);
  message_add_number(&sent, 0);
  message_add_descriptor(&sent, ends[1]);
  struct message received = carried(&sent);
  message_free(&sent);

  char **items = message_list(&received, 1, 0);
  assert(message_number(&received, 0) == 0xFEDCBA98U);
  assert(strcmp(items[0], "") == 0 && strcmp(items[1], "a\377") == 0 && items[2] == NULL);
  assert(fcntl(received.descriptors[0], F_GETFD) == FD_CLOEXEC);
  assert(write_all(received.descriptors[0], "x", 1));
  free((void *)items);
  message_free(&received);
  char text[2];
  assert(read_some(ends[0], text, 2) == 1);
  assert(read_some(ends[0], text, 2) == 0);
}

static bool accepts(const char *frame, size_t size) {
  int ends[2];
  make_socket_pair(ends);
  write_all(ends[0], frame, size);
  close(ends[0]);
  struct message message;
  bool accepted = message_receive(&(struct link){.fd = ends[1]}, &message);
  message_free(&message);
  close(ends[1]);
  return accepted;
}

#define ACCEPTS(frame) accepts(frame, sizeof(frame) - 1)

static void a_message_that_does_not_fit_its_type_is_rejected(void) {
  assert(ACCEPTS("\0\0\0\11\0\13\0\0\0\0\0\4abcd\0"));
  // Too short for a number; no NUL; a field past the end; bytes left over; cut short.
  assert(!ACCEPTS("\0\0\0\10\0\13\0\0\0\0\0\3abc\0"));
  assert(!ACCEPTS("\0\0\0\11\0\13\0\0\0\0\0\4abcde"));
  assert(!ACCEPTS("\0\0\0\11\0\13\0\0\377\377\377\377abcd\0"));
  assert(!ACCEPTS("\0\0\0\12\0\13\0\0\0\0\0\4abcd\0x"));
  assert(!ACCEPTS("\0\0\0\11\0\13\0\0\0\0\0\4ab"));
  // Unknown types; a descriptor that does not come; a NUL in a path.
  assert(!ACCEPTS("\0\0\0\0\0\0\0\0"));
  assert(!ACCEPTS("\0\0\0\0\1\0\0\0"));
  assert(!ACCEPTS("\0\0\0\0\0\15\0\1\0"));
  assert(!ACCEPTS("\0\0\0\17\0\20\0\0\0\0\0\1\0\0\0\0\0\4\0\0\0\0\0"));
}

static void input_is_sent_again_after_a_rewind(void) {
  int ends[2];
  make_pipe(ends);
  assert(dup2(ends[0], STDIN_FILENO) == STDIN_FILENO && write_all(ends[1], "text", 4));
  for (int turn = 0; turn < 2; turn++) {
    assert(streams_send_input(&far, true));
    struct message input = next_reply(MESSAGE_INPUT);
    assert(strcmp(message_text(&input, 0), "text") == 0 && message_number(&input, 1) == 0);
    message_free(&input);
    streams_rewind();
  }
}

static void take_lock(const char *path) {
  struct message sent = {.type = MESSAGE_LOCK};
  message_add_text(&sent, path);
  struct message request = carried(&sent);
  assert(lock_and_reply(&far, &request));
  struct message reply = next_reply(MESSAGE_LOCKED);
  assert(message_number(&reply, 0) != 0);
  message_free(&request);
  message_free(&reply);
}

static void shared_locks_keep_an_exclusive_one_out_until_released(void) {
  char path[] = "/tmp/hostgate-lock.XXXXXX";
  int fd = mkstemp(path);
  struct flock alone = {.l_type = F_WRLCK};
  assert(fd >= 0);
  take_lock(path);
  take_lock(path);
  assert(fcntl(fd, F_SETLK, &alone) < 0);
  locks_release();
  assert(fcntl(fd, F_SETLK, &alone) == 0);
  locks_close();
  unlink(path);
}

static void the_deepest_file_rule_holds_and_only_restrictions_ignore_case(void) {
  static const char LIST[] =
      "n/tmp\0w/tmp/.claude/p\0r/tmp/.claude/p/locked\0**/.claude/*\0p/tmp/a\0g/tmp/.claude/p/x";
  struct file_rules rules = file_rules_parse((struct bytes){LIST, sizeof LIST});
  assert(file_rules_area(&rules, "/tmp/.claude/p/a") == RULE_SUPERVISED);
  assert(file_rules_area(&rules, "/tmp/.claude/pp") == RULE_NATIVE);
  assert(file_rules_area(&rules, "/tmp/.claude/P/a") == RULE_NATIVE);
  assert(file_rules_area(&rules, "/tmp/.claude/p/LOCKED/a") == RULE_READ_ONLY);
  assert(file_rules_area(&rules, "/tmp/.claude/p/X/a") == RULE_GUARDED);
  assert(file_rules_area(&rules, "/tmp/.claude/P/x/a") == RULE_NATIVE);
  assert(file_rules_area(&rules, "/TMP") == RULE_READ_ONLY);
  assert(file_rules_match(&rules, RULE_GUARDED_PATTERN, "/tmp/.claude/p/.Claude/a"));
  assert(!file_rules_match(&rules, RULE_GUARDED_PATTERN, "/tmp/.claude/p/a"));
  assert(file_rules_match(&rules, RULE_PINNED, "/tmp/A"));
  assert(!file_rules_match(&rules, RULE_PINNED, "/tmp/a/b"));
  free(rules.items);
}

static void a_path_is_normalized_without_leaving_the_root(void) {
  char deep[] = "//a/./b/../.c//..d/";
  char above[] = "/a/../../.";
  normalize_path(deep);
  normalize_path(above);
  assert(strcmp(deep, "/a/.c/..d") == 0);
  assert(strcmp(above, "/") == 0);
}

static void each_item_to_open_gets_a_descriptor_or_its_fault(void) {
  // A listener on any port of 127.0.0.1, and a connection to port 0 there.
  const unsigned char items[2][20] = {{2, 4, 0, 0, 127, 0, 0, 1}, {4, 4, 0, 0, 127, 0, 0, 1}};
  struct message sent = {.type = MESSAGE_OPEN};
  message_add_number(&sent, 7);
  message_add_number(&sent, false);
  message_add_bytes(&sent, items, sizeof items);
  message_add_text(&sent, "");
  struct message request = carried(&sent);
  assert(open_and_reply(&far, &request, 0));
  struct message reply = next_reply(MESSAGE_OPENED);

  char **faults = message_list(&reply, 1, 0);
  struct sockaddr_in bound = {0};
  assert(message_number(&reply, 0) == 7 && reply.descriptor_count == 1);
  assert(faults[0][0] == '\0' && strcmp(faults[1], strerror(ECONNREFUSED)) == 0);
  assert(getsockname(reply.descriptors[0], (void *)&bound, &(socklen_t){sizeof bound}) == 0);
  assert(bound.sin_addr.s_addr == htonl(INADDR_LOOPBACK) && bound.sin_port != 0);
  free((void *)faults);
  message_free(&request);
  message_free(&reply);
}

static void an_ignored_signal_is_not_caught_and_is_ignored_again(void) {
  (void)signal(SIGHUP, SIG_IGN);
  (void)signal(SIGTERM, SIG_DFL);
  signals_begin();
  signals_catch(true);
  assert(raise(SIGHUP) == 0 && raise(SIGTERM) == 0);
  assert(signals_next() == SIGTERM);
  assert(signals_next() == 0);
  signals_restore(signals_of_caller());
  assert(signal(SIGHUP, SIG_DFL) == SIG_IGN && signal(SIGTERM, SIG_DFL) == SIG_DFL);
}

static void the_longest_denial_is_one_line_of_plain_json(void) {
  int ends[2];
  make_pipe(ends);
  if (fork() == 0) {
    (void)dup2(ends[1], STDOUT_FILENO);
    failure_configure((char *[]){"hook", "cursor", NULL});
    fail("\"\\\n\377%5000d", 1);
  }
  close(ends[1]);
  struct buffer answer = {0};
  while (buffer_read(&answer, ends[0]) > 0) {
  }
  int status = -1;
  assert(wait(&status) > 0 && status == 0);
  assert(strstr(answer.data, "not run: ???? ") != NULL);
  assert(strchr(answer.data, '\n') == answer.data + answer.size - 1);
  assert(answer.data[answer.size - 2] == '}');
  buffer_free(&answer);
}

// Each test has a process of its own, since they change its signals and streams.
static bool passes(const char *name, void (*test)(void)) {
  (void)fflush(stdout);
  pid_t child = fork();
  if (child == 0) {
    int ends[2];
    make_socket_pair(ends);
    near.fd = ends[0];
    far.fd = ends[1];
    test();
    exit(0);
  }
  int status = -1;
  bool passed = waitpid(child, &status, 0) == child && status == 0;
  if (!passed) {
    printf("failed: %s\n", name);
  }
  return passed;
}

#define RUN(test) counts[passes(#test, test)]++

int main(void) {
  int counts[2] = {0};
  RUN(a_message_keeps_its_fields_and_descriptors);
  RUN(a_message_that_does_not_fit_its_type_is_rejected);
  RUN(input_is_sent_again_after_a_rewind);
  RUN(shared_locks_keep_an_exclusive_one_out_until_released);
  RUN(the_deepest_file_rule_holds_and_only_restrictions_ignore_case);
  RUN(a_path_is_normalized_without_leaving_the_root);
  RUN(each_item_to_open_gets_a_descriptor_or_its_fault);
  RUN(an_ignored_signal_is_not_caught_and_is_ignored_again);
  RUN(the_longest_denial_is_one_line_of_plain_json);
  printf("launcher: %d passed, %d failed\n", counts[true], counts[false]);
  return counts[false] > 0;
}
