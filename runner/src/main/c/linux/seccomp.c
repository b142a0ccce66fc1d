// Watches the sandbox's calls of connect and sendto. Another thread can swap the address after it
// has been read, so this serves to report and to prepare, and never to enforce.
#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/utsname.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "../descriptors.h"
#include "../platform.h"

// These are newer than some systems' headers. A kernel that lacks one rejects it.
enum { WAIT_KILLABLE_RECEIVE = 1U << 5U, SYNCHRONOUS_WAKE_UP = 1 };
#define SET_NOTIFICATION_FLAGS SECCOMP_IOW(4, uint64_t)

enum { MAX_PATH_BYTES = 64, SENDTO_ADDRESS = 4, CONNECT_ADDRESS = 1 };

// glibc and musl disagree on the type of ioctl's request, and these do not fit in musl's.
static long control(int watch, unsigned long request, uintptr_t argument) {
  return syscall(SYS_ioctl, watch, request, argument);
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
bool platform_install_filter(struct bytes filter, int *watch) {
  unsigned flags = SECCOMP_FILTER_FLAG_SPEC_ALLOW;
  if (watch == NULL) {
    return install(filter, flags) == 0 || install(filter, 0) == 0;
  }
  if (!can_resume()) {
    errno = ENOSYS;
    return false;
  }
  flags |= SECCOMP_FILTER_FLAG_NEW_LISTENER;
  *watch = (int)install(filter, flags | WAIT_KILLABLE_RECEIVE);
  if (*watch < 0 && errno == EINVAL) {
    *watch = (int)install(filter, flags);
  }
  if (*watch < 0) {
    return false;
  }
  (void)control(*watch, SET_NOTIFICATION_FLAGS, SYNCHRONOUS_WAKE_UP);
  return true;
}

static bool read_address(const struct seccomp_notif *call, struct attempt *attempt) {
  size_t argument = call->data.nr == SYS_sendto ? SENDTO_ADDRESS : CONNECT_ADDRESS;
  size_t size = (socklen_t)call->data.args[argument + 1];
  attempt->address_size = size < sizeof attempt->address ? size : sizeof attempt->address;
  struct iovec here = {&attempt->address, attempt->address_size};
  // NOLINTNEXTLINE(performance-no-int-to-ptr): it is an address in the other process.
  struct iovec there = {(void *)(uintptr_t)call->data.args[argument], attempt->address_size};
  return process_vm_readv((pid_t)call->pid, &here, 1, &there, 1, 0) == (ssize_t)here.iov_len &&
         (attempt->address.ss_family == AF_INET || attempt->address.ss_family == AF_INET6);
}

// Each text keeps its last byte, a NUL. One that cannot be read stays empty.
static void describe_caller(const struct seccomp_notif *call, struct attempt *attempt) {
  char path[MAX_PATH_BYTES];
  (void)snprintf(path, sizeof path, "/proc/%u/fd/%d", call->pid, (int)call->data.args[0]);
  (void)getxattr(path, "system.sockprotoname", attempt->protocol, sizeof attempt->protocol - 1);
  (void)snprintf(path, sizeof path, "/proc/%u/cmdline", call->pid);
  int fd = open(path, O_RDONLY | O_CLOEXEC);
  if (fd >= 0) {
    (void)read_some(fd, attempt->program, sizeof attempt->program - 1);
  }
  close_descriptor(&fd);
}

bool platform_next_attempt(int watch, struct attempt *attempt) {
  struct seccomp_notif call;
  memset(&call, 0, sizeof call);
  memset(attempt, 0, sizeof *attempt);
  if (control(watch, SECCOMP_IOCTL_NOTIF_RECV, (uintptr_t)&call) < 0) {
    return false;
  }
  attempt->id = call.id;
  attempt->sends = call.data.nr == SYS_sendto;
  if (!read_address(&call, attempt)) {
    platform_resume(watch, call.id);
    return false;
  }
  describe_caller(&call, attempt);
  return true;
}

void platform_resume(int watch, uint64_t id) {
  struct seccomp_notif_resp response = {.id = id, .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE};
  // It fails only if the caller has been killed or interrupted meanwhile.
  (void)control(watch, SECCOMP_IOCTL_NOTIF_SEND, (uintptr_t)&response);
}
