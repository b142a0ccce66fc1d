// Makes a command's writes in the supervised folders, which are read-only in the sandbox.
//
// That is what makes it safe to let the kernel go on with any call: a write that is not trapped, or
// whose path another thread swaps, meets a read-only mount. A call is made here only from this
// process's own copy of its arguments, and only where the rules or the JVM allow it.
#include "file_supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "../descriptors.h"
#include "../file_rules.h"
#include "caller.h"
#include "file_calls.h"
#include "file_operations.h"
#include "location.h"
#include "trap_answers.h"

// The fields of MESSAGE_DECISION, and its verdicts as in dev.hostgate.protocol.FileDecision.
enum { VERDICT, ERROR, SUBSTITUTE };
enum verdict { PROCEED, ANSWER };

// The flags that describe a call to the JVM, as in dev.hostgate.protocol.FileCall.
enum {
  CREATES = 1,
  EXCLUSIVE = 2,
  TRUNCATES = 4,
  EXCHANGES = 8,
  OF_FOLDER = 16,
  MATCHES_RULE = 32
};
enum { NO_REPLACE = 1, EXCHANGE = 2 };

// Who handles a call, from the least checking to the most.
enum handler { BY_KERNEL, BY_SUPERVISOR, BY_JVM_IF_THERE, BY_JVM };

static struct file_rules rules;
static bool can_mount;
static bool follows_reads;
static int closed_files = -1;

// The paths of the substitutes, each with its NUL, in the order of their watches' numbers.
static struct buffer substitutes;
static int substitute_count;

// Calls are handled one at a time, so that no other call of the command comes between a check and
// its use.
static struct {
  struct file_call call;
  struct location file;
  struct location source;
  // Whether both locations refer to the real folders outside the sandbox, within a supervised
  // folder.
  bool entered;
  enum handler handler;
  char program[MAX_PROGRAM_BYTES];
} current = {.file.folder = -1, .source.folder = -1};

void platform_supervise_files(struct bytes list, bool under_landlock) {
  can_mount = !under_landlock;
  free(rules.items);
  rules = file_rules_parse(list);
  follows_reads = file_rules_match(&rules, RULE_EVERY_READ, "/");
}

int platform_closed_files_descriptor(void) { return closed_files; }

static bool has_source(void) {
  return current.call.operation == OPERATION_LINK || current.call.operation == OPERATION_RENAME;
}

static bool is_unnamed_file(void) {
  return current.call.operation == OPERATION_OPEN && (current.call.flags & O_TMPFILE) == O_TMPFILE;
}

static enum trap_outcome finish(void) {
  close_descriptor(&current.file.folder);
  close_descriptor(&current.source.folder);
  return TRAP_DONE;
}

static enum trap_outcome resume(int notify_fd) {
  platform_resume(notify_fd, current.call.id);
  return finish();
}

static enum trap_outcome answer(int notify_fd, int error) {
  trap_answer(notify_fd, current.call.id, error);
  return finish();
}

static enum trap_outcome carry_out(int notify_fd) {
  const struct file_call *call = &current.call;
  int result = perform_file_call(call, &current.file, &current.source);
  if (result < 0 || (call->operation != OPERATION_OPEN && call->operation != OPERATION_READ)) {
    return answer(notify_fd, result < 0 ? errno : 0);
  }
  struct stat opened = {.st_mode = (mode_t)call->values[0]};
  if (current.file.type != 0) {
    (void)fstat(result, &opened);
  }
  trap_answer_with_file(notify_fd, call->id, result, (call->flags & O_CLOEXEC) != 0,
                        (opened.st_mode & (S_IXUSR | S_IXGRP | S_IXOTH)) != 0);
  return finish();
}

static enum trap_outcome ask(enum handler handler) {
  current.handler = handler;
  caller_program(current.call.thread, current.program, sizeof current.program);
  return TRAP_QUESTION;
}

static bool is_reported_when_read(const char *path) {
  return file_rules_area(&rules, path) == RULE_HIDDEN ||
         file_rules_match(&rules, RULE_READ_PATTERN, path);
}

static enum trap_outcome handle_read(int notify_fd) {
  char *path = current.file.path;
  bool reported =
      path_as_written(current.call.thread, &current.call.file, path) && is_reported_when_read(path);
  if (!reported && follows_reads && leads_through_link(path)) {
    reported = location_find(current.call.thread, &current.call.file, &current.file) &&
               is_reported_when_read(path);
  }
  return reported ? ask(BY_JVM_IF_THERE) : resume(notify_fd);
}

static bool find(const struct named_file *file, struct location *location) {
  pid_t thread = current.call.thread;
  return (!can_mount && location_find_on_machine(thread, file, location) &&
          file_rules_area(&rules, location->path) == RULE_SUPERVISED) ||
         location_find(thread, file, location);
}

static enum handler handler_of(const struct location *location) {
  const char *path = location->path;
  enum file_rule_kind area = file_rules_area(&rules, path);
  enum operation operation = current.call.operation;
  if (area != RULE_SUPERVISED && area != RULE_GUARDED) {
    return BY_KERNEL;
  }
  if (operation == OPERATION_ACCESS || operation == OPERATION_MAKE_FOLDER || is_unnamed_file()) {
    return BY_SUPERVISOR;
  }
  if (area == RULE_GUARDED || file_rules_match(&rules, RULE_PINNED, path) ||
      file_rules_match(&rules, RULE_GUARDED_PATTERN, path)) {
    return BY_JVM;
  }
  bool watched =
      operation == OPERATION_RENAME &&
      (location->type == S_IFDIR || file_rules_match(&rules, RULE_WATCHED_PATTERN, path));
  return watched ? BY_JVM_IF_THERE : BY_SUPERVISOR;
}

// A read-only mount leaves FIFOs and devices open to writing.
static bool opens_no_regular_file(void) {
  mode_t type = current.file.type;
  return current.call.operation == OPERATION_OPEN && type != 0 && type != S_IFREG &&
         !is_unnamed_file();
}

// Handles a write outside the supervised folders. The kernel will refuse it, or it goes to a hidden
// file, so the JVM is only told in order to explain it.
static enum trap_outcome handle_unsupervised(int notify_fd) {
  const struct location *file = &current.file;
  enum operation operation = current.call.operation;
  enum file_rule_kind area = file_rules_area(&rules, file->path);
  bool quiet = area == RULE_NATIVE || file->by_descriptor || operation == OPERATION_ACCESS ||
               (operation == OPERATION_MAKE_FOLDER && file->type != 0) ||
               (area != RULE_HIDDEN && opens_no_regular_file());
  return quiet ? resume(notify_fd) : ask(BY_JVM_IF_THERE);
}

// Handles a path that was not found. A missing folder is answered here: another thread could create
// it before the kernel looks, and the call would then fail as read-only, which never happens
// outside the sandbox.
static enum trap_outcome handle_not_found(int notify_fd, const struct location *location) {
  return location->lacks_folder ? answer(notify_fd, ENOENT) : resume(notify_fd);
}

static int trailing_slash_error(void) {
  const struct location *file = &current.file;
  const struct location *source = &current.source;
  if (current.call.operation == OPERATION_RENAME) {
    bool any = file->ends_with_slash || source->ends_with_slash;
    return any && source->type != S_IFDIR && source->type != 0 ? ENOTDIR : 0;
  }
  if (!file->ends_with_slash || file->type == S_IFDIR ||
      current.call.operation == OPERATION_MAKE_FOLDER) {
    return 0;
  }
  if (current.call.operation == OPERATION_OPEN && (current.call.flags & O_CREAT) != 0) {
    return EISDIR;
  }
  return file->type == 0 ? ENOENT : ENOTDIR;
}

static enum trap_outcome handle_supervised(int notify_fd, enum handler handler) {
  if (opens_no_regular_file()) {
    return resume(notify_fd);
  }
  if (!location_enter(&current.file) || (has_source() && !location_enter(&current.source))) {
    // Unless the caller has mounted something there, the folder has just been moved or removed.
    return can_mount ? resume(notify_fd) : answer(notify_fd, ENOENT);
  }
  current.entered = true;
  int fault = trailing_slash_error();
  if (fault != 0) {
    return answer(notify_fd, fault);
  }
  return handler == BY_SUPERVISOR ? carry_out(notify_fd) : ask(handler);
}

// Handles a rename or link. As between two mounts, neither works between a supervised folder and
// any other.
static enum trap_outcome handle_link_or_rename(int notify_fd, enum handler handler) {
  if (!find(&current.call.source, &current.source)) {
    if (handler == BY_SUPERVISOR && current.call.operation == OPERATION_LINK &&
        !current.source.lacks_folder && location_enter(&current.file)) {
      return answer(notify_fd,
                    perform_link_of_unnamed(&current.call, &current.file) < 0 ? errno : 0);
    }
    return handle_not_found(notify_fd, &current.source);
  }
  enum handler other = handler_of(&current.source);
  if (handler == BY_KERNEL && other == BY_KERNEL) {
    return handle_unsupervised(notify_fd);
  }
  if (other == BY_KERNEL && current.call.operation == OPERATION_RENAME &&
      file_rules_area(&rules, current.source.path) != RULE_NATIVE) {
    // It is the removal of the old name that is refused.
    current.call.operation = OPERATION_UNLINK;
    memcpy(current.file.path, current.source.path, sizeof current.file.path);
    return ask(BY_JVM_IF_THERE);
  }
  if (handler == BY_KERNEL && other == BY_JVM && current.source.type == S_IFDIR) {
    // mv would copy the folder and then empty it, although some of it may have to stay.
    return ask(BY_JVM_IF_THERE);
  }
  if (handler == BY_KERNEL || other == BY_KERNEL) {
    return answer(notify_fd, current.source.type == 0 ? ENOENT : EXDEV);
  }
  return handle_supervised(notify_fd, handler > other ? handler : other);
}

enum trap_outcome supervise_file_call(int notify_fd, const struct seccomp_notif *trapped) {
  struct file_call *call = &current.call;
  if (rules.count == 0 || !file_call_decode(trapped, call)) {
    return TRAP_OTHER;
  }
  current.entered = false;
  current.file.path[0] = current.source.path[0] = '\0';
  current.file.type = current.source.type = 0;
  if (call->operation == OPERATION_READ) {
    return handle_read(notify_fd);
  }
  if (call->operation == OPERATION_MOUNT) {
    return ask(BY_JVM_IF_THERE);
  }
  if (strcmp(call->file.path, "/dev/null") == 0) {
    return resume(notify_fd);
  }
  if (!find(&call->file, &current.file)) {
    return handle_not_found(notify_fd, &current.file);
  }
  if (call->operation == OPERATION_CONNECT) {
    // A socket of the machine that a mount covers is a file of another type here.
    return current.file.type != 0 ? ask(BY_JVM_IF_THERE) : resume(notify_fd);
  }
  enum handler handler = handler_of(&current.file);
  if (has_source()) {
    return handle_link_or_rename(notify_fd, handler);
  }
  return handler == BY_KERNEL ? handle_unsupervised(notify_fd)
                              : handle_supervised(notify_fd, handler);
}

enum trap_outcome platform_take_closed_file(void) {
  struct inotify_event event;
  if (read(closed_files, &event, sizeof event) != sizeof event ||
      (event.mask & IN_CLOSE_WRITE) == 0) {
    return TRAP_DONE;
  }
  current.call.operation = OPERATION_CLOSED;
  const char *path = substitutes.data;
  for (int number = 1; number < event.wd && number < substitute_count; number++) {
    path += strlen(path) + 1;
  }
  (void)snprintf(current.file.path, sizeof current.file.path, "%s", path);
  current.source.path[0] = current.program[0] = '\0';
  return TRAP_QUESTION;
}

static uint32_t traits_of_call(void) {
  unsigned flags = current.call.flags;
  uint32_t traits = current.entered && current.handler == BY_JVM ? MATCHES_RULE : 0;
  if (current.call.operation == OPERATION_OPEN) {
    traits |= (flags & O_CREAT) != 0 ? CREATES : 0;
    traits |= (flags & O_CREAT) != 0 && (flags & O_EXCL) != 0 ? EXCLUSIVE : 0;
    traits |= (flags & O_TRUNC) != 0 ? TRUNCATES : 0;
  } else if (current.call.operation == OPERATION_RENAME) {
    traits |= (flags & NO_REPLACE) != 0 ? EXCLUSIVE : 0;
    traits |= (flags & EXCHANGE) != 0 ? EXCHANGES : 0;
  }
  mode_t type = has_source() ? current.source.type : current.file.type;
  return traits | (type == S_IFDIR ? OF_FOLDER : 0);
}

void platform_describe_question(struct message *question) {
  const struct file_call *call = &current.call;
  const char *other =
      call->operation == OPERATION_SYMLINK ? call->source.path : current.source.path;
  uint32_t value = (uint32_t)call->values[0];
  message_add_number(question, call->operation);
  message_add_text(question, current.program);
  message_add_text(question, current.file.path);
  message_add_text(question, other);
  message_add_number(question, traits_of_call());
  message_add_number(
      question, call->operation == OPERATION_OPEN ? value & ~caller_umask(call->thread) : value);
  message_add_number(question, current.entered);
}

// Makes the call on the substitute file that the JVM has created, and watches for that file to be
// closed.
static enum trap_outcome carry_out_on(int notify_fd, const char *substitute) {
  if (has_source() || !location_of_path(substitute, &current.file)) {
    return answer(notify_fd, EROFS);
  }
  if (current.call.operation == OPERATION_OPEN || current.call.operation == OPERATION_TRUNCATE) {
    closed_files = closed_files < 0 ? inotify_init1(IN_CLOEXEC | IN_NONBLOCK) : closed_files;
    for (int number = inotify_add_watch(closed_files, substitute, IN_CLOSE_WRITE);
         substitute_count < number; substitute_count++) {
      buffer_append(&substitutes, substitute, strlen(substitute) + 1);
    }
  }
  current.call.flags &= ~(unsigned)(current.call.operation == OPERATION_OPEN ? O_EXCL : 0);
  return carry_out(notify_fd);
}

void platform_settle_question(int notify_fd, const struct message *decision) {
  if (current.call.operation == OPERATION_CLOSED) {
    return;
  }
  enum verdict verdict =
      decision == NULL ? PROCEED : (enum verdict)message_number(decision, VERDICT);
  if (decision == NULL && current.handler == BY_JVM) {
    answer(notify_fd, EROFS);
  } else if (decision == NULL && current.entered && current.source.type == S_IFDIR) {
    // Programs then copy the folder, and each file in it is checked by the rules.
    answer(notify_fd, EXDEV);
  } else if (verdict == ANSWER) {
    answer(notify_fd, (int)message_number(decision, ERROR));
  } else if (verdict == PROCEED && decision != NULL && decision->fields[SUBSTITUTE].size > 0) {
    carry_out_on(notify_fd, message_text(decision, SUBSTITUTE));
  } else if (verdict == PROCEED && current.entered) {
    carry_out(notify_fd);
  } else {
    resume(notify_fd);
  }
}
