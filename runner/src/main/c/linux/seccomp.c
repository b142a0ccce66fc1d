// Traps the sandbox's system calls. Those of connect and sendto are only watched: another thread
// can swap the address after it has been read, so that serves to report and to prepare, never to
// enforce.
#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "../descriptors.h"
#include "../file_rules.h"
#include "../platform.h"
#include "../process_proxy.h"
#include "caller.h"
#include "file_calls.h"
#include "file_supervisor.h"
#include "trap_answers.h"

// These are newer than some systems' headers. A kernel that lacks one rejects it.
enum { WAIT_KILLABLE_RECEIVE = 1U << 5U, SYNCHRONOUS_WAKE_UP = 1 };
enum {
  ADD_AND_SEND = 2,
  OPENAT2 = 437,
  OPEN_UNIX_FILE = 0x89E0,
  MULTIPATH_TCP = 262,
  PIDFD_SEND_SIGNAL = 424
};
#define SET_NOTIFICATION_FLAGS SECCOMP_IOW(4, uint64_t)
#define ADD_DESCRIPTOR SECCOMP_IOW(3, struct added_descriptor)

struct added_descriptor {
  uint64_t id;
  uint32_t flags;
  uint32_t descriptor;
  uint32_t number;
  uint32_t descriptor_flags;
};

enum { MAX_PATH_BYTES = 64, SENDTO_ADDRESS = 4, CONNECT_ADDRESS = 1 };

// glibc and musl disagree on the type of ioctl's request, and these do not fit in musl's.
static long control(int notify_fd, unsigned long request, uintptr_t argument) {
  return syscall(SYS_ioctl, notify_fd, request, argument);
}

static long install(struct bytes filter, unsigned flags) {
  struct sock_fprog program = {.len = (unsigned short)(filter.size / sizeof(struct sock_filter))};
  memcpy((void *)&program.filter, (const void *)&filter.data, sizeof filter.data);
  return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program);
}

// Before Linux 5.5 a trapped call could be answered, but not resumed.
static bool can_resume(void) {
  struct utsname system;
  return uname(&system) == 0 && strverscmp(system.release, "5.5") >= 0;
}

// Without SPEC_ALLOW, kernels before 5.16 would slow the command down with mitigations.
bool platform_install_filter(struct bytes filter, int *notify_fd) {
  unsigned flags = SECCOMP_FILTER_FLAG_SPEC_ALLOW;
  if (notify_fd == NULL) {
    return install(filter, flags) == 0 || install(filter, 0) == 0;
  }
  if (!can_resume()) {
    errno = ENOSYS;
    return false;
  }
  flags |= SECCOMP_FILTER_FLAG_NEW_LISTENER;
  *notify_fd = (int)install(filter, flags | WAIT_KILLABLE_RECEIVE);
  if (*notify_fd < 0 && errno == EINVAL) {
    *notify_fd = (int)install(filter, flags);
  }
  if (*notify_fd < 0) {
    return false;
  }
  (void)control(*notify_fd, SET_NOTIFICATION_FLAGS, SYNCHRONOUS_WAKE_UP);
  return true;
}

bool platform_install_file_filter(struct bytes list, struct bytes filter, int *notify_fd) {
  struct buffer whole = {0};
  struct file_rules rules = file_rules_parse(list);
  file_calls_append_filter(&whole, file_rules_match(&rules, RULE_EVERY_READ, "/"));
  free(rules.items);
  buffer_append(&whole, filter.data, filter.size);
  bool installed = platform_install_filter((struct bytes){whole.data, whole.size}, notify_fd);
  buffer_free(&whole);
  return installed;
}

// Tests whether a notifying filter can be installed. Under an existing filter, only trying it can
// tell.
static int try_listening(void) {
  pid_t child = fork();
  if (child == 0) {
    static const struct sock_filter ALLOW = {BPF_RET | BPF_K, 0, 0, SECCOMP_RET_ALLOW};
    char copy = 0;
    bool works = read_memory(getpid(), (uintptr_t)&ALLOW, &copy, 1) &&
                 (syscall(OPENAT2, AT_FDCWD, "", NULL, 0) >= 0 || errno == EINVAL) &&
                 prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
                 install((struct bytes){(const char *)&ALLOW, sizeof ALLOW},
                         SECCOMP_FILTER_FLAG_NEW_LISTENER) >= 0;
    _exit(works ? 0 : 1);
  }
  int status = -1;
  while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
}

static bool tracing_is_forbidden(void) {
  char scope = 0;
  int fd = open("/proc/sys/kernel/yama/ptrace_scope", O_RDONLY | O_CLOEXEC);
  bool forbidden = fd >= 0 && read_some(fd, &scope, 1) == 1 && scope == '3';
  close_descriptor(&fd);
  return forbidden;
}

// On an older kernel a signal could interrupt a call that has been made, and have it made twice.
const char *platform_why_files_are_unsupervised(void) {
  unsigned flags = SECCOMP_FILTER_FLAG_NEW_LISTENER | WAIT_KILLABLE_RECEIVE;
  if (syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, NULL) < 0 && errno != EFAULT) {
    return "it takes Linux 5.19 with seccomp";
  }
  if (tracing_is_forbidden()) {
    return "kernel.yama.ptrace_scope is 3";
  }
  if (prctl(PR_GET_SECCOMP) != 0 && try_listening() != 0) {
    return "hostgate runs inside another sandbox that watches or filters system calls";
  }
  return "";
}

static bool read_address(const struct seccomp_notif *call, struct attempt *attempt) {
  size_t argument = call->data.nr == SYS_sendto ? SENDTO_ADDRESS : CONNECT_ADDRESS;
  size_t size = (socklen_t)call->data.args[argument + 1];
  attempt->address_size = size < sizeof attempt->address ? size : sizeof attempt->address;
  return read_memory((pid_t)call->pid, call->data.args[argument], &attempt->address,
                     attempt->address_size) &&
         (attempt->address.ss_family == AF_INET || attempt->address.ss_family == AF_INET6);
}

// Each text keeps its last byte, a NUL. One that cannot be read stays empty.
static void describe_caller(const struct seccomp_notif *call, struct attempt *attempt) {
  char path[MAX_PATH_BYTES];
  (void)snprintf(path, sizeof path, "/proc/%u/fd/%d", call->pid, (int)call->data.args[0]);
  (void)getxattr(path, "system.sockprotoname", attempt->protocol, sizeof attempt->protocol - 1);
  caller_program((pid_t)call->pid, attempt->program, sizeof attempt->program);
}

// Describes a listening socket. The kernel is asked for a Unix socket's file, since another file
// may have taken the name that it was bound to.
static bool describe_listener(const struct seccomp_notif *call, struct attempt *attempt) {
  int socket = caller_duplicate((pid_t)call->pid, (int)call->data.args[0]);
  socklen_t size = sizeof attempt->address;
  struct stat facts;
  bool known = fstat(socket, &facts) == 0 &&
               getsockname(socket, (struct sockaddr *)&attempt->address, &size) == 0;
  if (known && attempt->address.ss_family == AF_UNIX) {
    int file = (int)control(socket, OPEN_UNIX_FILE, 0);
    struct stat entry = {0};
    known = fstat(file, &entry) == 0 && entry.st_nlink > 0 && own_path(file, attempt->file);
    (void)snprintf(attempt->file_key, sizeof attempt->file_key, "%llu:%llu",
                   (unsigned long long)entry.st_dev, (unsigned long long)entry.st_ino);
    close_descriptor(&file);
  } else if (known) {
    int protocol = 0;
    socklen_t protocol_size = sizeof protocol;
    known = getsockopt(socket, SOL_SOCKET, SO_PROTOCOL, &protocol, &protocol_size) == 0 &&
            (protocol == IPPROTO_TCP || protocol == MULTIPATH_TCP);
  }
  close_descriptor(&socket);
  attempt->address_size = size;
  (void)snprintf(attempt->holder, sizeof attempt->holder, "/proc/%u/fd/%d", call->pid,
                 (int)call->data.args[0]);
  (void)snprintf(attempt->identity, sizeof attempt->identity, "socket:[%llu]",
                 known ? (unsigned long long)facts.st_ino : 0);
  return known;
}

static bool describe_attempt(const struct seccomp_notif *call, struct attempt *attempt) {
  switch (call->data.nr) {
    case SYS_listen:
      attempt->kind = ATTEMPT_LISTEN;
      return describe_listener(call, attempt);
    case SYS_kill:
    case PIDFD_SEND_SIGNAL:
      process_proxies_expect_kill(call->data.nr == SYS_kill ? (pid_t)call->data.args[0] : 0);
      return false;
    case SYS_connect:
      attempt->kind = ATTEMPT_CONNECT;
      break;
    case SYS_sendto:
      attempt->kind = ATTEMPT_SEND;
      break;
    case SYS_bind:
      attempt->kind = ATTEMPT_BIND;
      break;
    default:
      return false;
  }
  // The port is at the same place in both families.
  if (!read_address(call, attempt) ||
      (attempt->kind == ATTEMPT_BIND && ((struct sockaddr_in *)&attempt->address)->sin_port == 0)) {
    return false;
  }
  describe_caller(call, attempt);
  return true;
}

enum trap_outcome platform_take_trapped_call(int notify_fd, struct attempt *attempt) {
  struct seccomp_notif call;
  memset(&call, 0, sizeof call);
  if (control(notify_fd, SECCOMP_IOCTL_NOTIF_RECV, (uintptr_t)&call) < 0) {
    return TRAP_DONE;
  }
  enum trap_outcome outcome = supervise_file_call(notify_fd, &call);
  if (outcome != TRAP_OTHER) {
    return outcome;
  }
  memset(attempt, 0, sizeof *attempt);
  attempt->id = call.id;
  if (!describe_attempt(&call, attempt)) {
    platform_resume(notify_fd, call.id);
    return TRAP_DONE;
  }
  return TRAP_OTHER;
}

void trap_answer(int notify_fd, uint64_t id, int error) {
  struct seccomp_notif_resp response = {.id = id, .error = -error};
  (void)control(notify_fd, SECCOMP_IOCTL_NOTIF_SEND, (uintptr_t)&response);
}

// A program cannot be started while any process has it open for writing. So the caller of one must
// not go on before the descriptor here is closed, although that takes a second exchange.
void trap_answer_with_file(int notify_fd, uint64_t id, int fd, bool close_on_exec,
                           bool executable) {
  struct added_descriptor added = {.id = id,
                                   .flags = executable ? 0 : ADD_AND_SEND,
                                   .descriptor = (uint32_t)fd,
                                   .descriptor_flags = close_on_exec ? O_CLOEXEC : 0};
  long number = -1;
  do {
    number = control(notify_fd, ADD_DESCRIPTOR, (uintptr_t)&added);
  } while (number < 0 && errno == EINTR);
  struct seccomp_notif_resp response = {.id = id, .val = number, .error = number < 0 ? -errno : 0};
  close(fd);
  if (number < 0 || executable) {
    (void)control(notify_fd, SECCOMP_IOCTL_NOTIF_SEND, (uintptr_t)&response);
  }
}

void platform_resume(int notify_fd, uint64_t id) {
  struct seccomp_notif_resp response = {.id = id, .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE};
  // It fails only if the caller has been killed or interrupted meanwhile.
  (void)control(notify_fd, SECCOMP_IOCTL_NOTIF_SEND, (uintptr_t)&response);
}
