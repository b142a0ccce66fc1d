#include "file_calls.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <stddef.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/un.h>
#include <unistd.h>

#if defined(__x86_64__)
#define ARCHITECTURE AUDIT_ARCH_X86_64
#elif defined(__aarch64__)
#define ARCHITECTURE AUDIT_ARCH_AARCH64
#else
#define ARCHITECTURE 0
#endif

// These are newer than some systems' headers, and the same on every processor.
enum { IO_URING_SETUP = 425, OPENAT2 = 437, FACCESSAT2 = 439, FCHMODAT2 = 452 };
enum { SETXATTRAT = 463, REMOVEXATTRAT = 466 };
enum { PAGE_BYTES = 4096, SHORT_TEXT_BYTES = 256, NANOSECONDS_IN_MICROSECOND = 1000 };

// One letter for each argument:
//   d p  the folder and the path of the file    D P  those of the old name    t  other text
//   f    flags    a  flags that start with AT_    v  a value    s  a socket's address and size
//   N M S  times in nanoseconds, microseconds or seconds
struct signature {
  int number;
  enum operation operation;
  const char *arguments;
  bool follows;
};

static const struct signature SIGNATURES[] = {
    {SYS_openat, OPERATION_OPEN, "dpfv", true},
    {SYS_mkdirat, OPERATION_MAKE_FOLDER, "dpv", false},
    {SYS_mknodat, OPERATION_MAKE_NODE, "dpv", false},
    {SYS_symlinkat, OPERATION_SYMLINK, "tdp", false},
    {SYS_linkat, OPERATION_LINK, "DPdpa", false},
    {SYS_renameat, OPERATION_RENAME, "DPdp", false},
    {SYS_renameat2, OPERATION_RENAME, "DPdpf", false},
    {SYS_unlinkat, OPERATION_UNLINK, "dpa", false},
    {SYS_truncate, OPERATION_TRUNCATE, "pv", true},
    {SYS_fchmod, OPERATION_SET_MODE, "dv", true},
    {SYS_fchmodat, OPERATION_SET_MODE, "dpv", true},
    {FCHMODAT2, OPERATION_SET_MODE, "dpva", true},
    {SYS_fchown, OPERATION_SET_OWNER, "dvv", true},
    {SYS_fchownat, OPERATION_SET_OWNER, "dpvva", true},
    {SYS_utimensat, OPERATION_SET_TIMES, "dpNa", true},
    {SYS_setxattr, OPERATION_SET_ATTRIBUTE, "ptvvf", true},
    {SYS_lsetxattr, OPERATION_SET_ATTRIBUTE, "ptvvf", false},
    {SYS_fsetxattr, OPERATION_SET_ATTRIBUTE, "dtvvf", true},
    {SYS_removexattr, OPERATION_REMOVE_ATTRIBUTE, "pt", true},
    {SYS_lremovexattr, OPERATION_REMOVE_ATTRIBUTE, "pt", false},
    {SYS_fremovexattr, OPERATION_REMOVE_ATTRIBUTE, "dt", true},
    {SYS_faccessat, OPERATION_ACCESS, "dpv", true},
    {FACCESSAT2, OPERATION_ACCESS, "dpva", true},
    {SYS_bind, OPERATION_BIND, "vs", false},
    {SYS_connect, OPERATION_CONNECT, "vs", true},
    {SYS_mount, OPERATION_MOUNT, "", false},
#ifdef SYS_open
    {SYS_open, OPERATION_OPEN, "pfv", true},
    {SYS_creat, OPERATION_OPEN, "pv", true},
    {SYS_mkdir, OPERATION_MAKE_FOLDER, "pv", false},
    {SYS_mknod, OPERATION_MAKE_NODE, "pv", false},
    {SYS_symlink, OPERATION_SYMLINK, "tp", false},
    {SYS_link, OPERATION_LINK, "Pp", false},
    {SYS_rename, OPERATION_RENAME, "Pp", false},
    {SYS_unlink, OPERATION_UNLINK, "p", false},
    {SYS_rmdir, OPERATION_REMOVE_FOLDER, "p", false},
    {SYS_chmod, OPERATION_SET_MODE, "pv", true},
    {SYS_chown, OPERATION_SET_OWNER, "pvv", true},
    {SYS_lchown, OPERATION_SET_OWNER, "pvv", false},
    {SYS_utime, OPERATION_SET_TIMES, "pS", true},
    {SYS_utimes, OPERATION_SET_TIMES, "pM", true},
    {SYS_futimesat, OPERATION_SET_TIMES, "dpM", true},
    {SYS_access, OPERATION_ACCESS, "pv", true},
#endif
};

enum { SIGNATURE_COUNT = sizeof SIGNATURES / sizeof *SIGNATURES };

// A filter cannot see the arguments of these calls, so they fail with ENOSYS. Programs then use the
// older calls.
static const int UNAVAILABLE[] = {IO_URING_SETUP, OPENAT2, SETXATTRAT, REMOVEXATTRAT};

static const unsigned WRITING = O_WRONLY | O_RDWR | O_CREAT | O_TRUNC;

static void emit(struct buffer *code, unsigned operation, unsigned operand, size_t if_true,
                 size_t otherwise) {
  struct sock_filter instruction = {(uint16_t)operation, (uint8_t)if_true, (uint8_t)otherwise,
                                    operand};
  buffer_append(code, &instruction, sizeof instruction);
}

static void emit_return(struct buffer *code, unsigned result) {
  emit(code, BPF_RET | BPF_K, result, 0, 0);
}

static void emit_load(struct buffer *code, size_t offset) {
  emit(code, BPF_LD | BPF_W | BPF_ABS, (unsigned)offset, 0, 0);
}

static void emit_test(struct buffer *code, unsigned bits, unsigned result) {
  emit(code, BPF_JMP | BPF_JSET | BPF_K, bits, 0, 1);
  emit_return(code, result);
}

// Emits a block that runs only if the value matches, and empties the block.
static void emit_if_equal(struct buffer *code, unsigned value, struct buffer *block) {
  emit(code, BPF_JMP | BPF_JEQ | BPF_K, value, 0, block->size / sizeof(struct sock_filter));
  buffer_append(code, block->data, block->size);
  block->size = 0;
}

static void emit_decision(struct buffer *code, const struct signature *signature, bool every_read) {
  bool asks_access = signature->operation == OPERATION_ACCESS;
  const char *tested = strchr(signature->arguments, asks_access ? 'v' : 'f');
  if (tested == NULL || (!asks_access && signature->operation != OPERATION_OPEN)) {
    emit_return(code, SECCOMP_RET_USER_NOTIF);
    return;
  }
  size_t argument = (size_t)(tested - signature->arguments);
  emit_load(code, offsetof(struct seccomp_data, args) + (argument * sizeof(uint64_t)));
  if (asks_access) {
    emit_test(code, W_OK, SECCOMP_RET_USER_NOTIF);
    emit_return(code, SECCOMP_RET_ALLOW);
    return;
  }
  emit_test(code, O_PATH, SECCOMP_RET_ALLOW);
  emit_test(code, WRITING, SECCOMP_RET_USER_NOTIF);
  // Most reads are trapped only to be explained. Programs that walk a tree use O_NOFOLLOW.
  emit_test(code, O_DIRECTORY | (every_read ? 0 : O_NOFOLLOW), SECCOMP_RET_ALLOW);
  emit_return(code, SECCOMP_RET_USER_NOTIF);
}

void file_calls_append_filter(struct buffer *filter, bool every_read) {
  struct buffer native = {0};
  struct buffer block = {0};
  emit_load(&native, offsetof(struct seccomp_data, nr));
  for (size_t at = 0; at < SIGNATURE_COUNT; at++) {
    emit_decision(&block, &SIGNATURES[at], every_read);
    emit_if_equal(&native, (unsigned)SIGNATURES[at].number, &block);
  }
  for (size_t at = 0; at < sizeof UNAVAILABLE / sizeof *UNAVAILABLE; at++) {
    emit_return(&block, SECCOMP_RET_ERRNO | ENOSYS);
    emit_if_equal(&native, (unsigned)UNAVAILABLE[at], &block);
  }
  emit_load(filter, offsetof(struct seccomp_data, arch));
  emit_if_equal(filter, ARCHITECTURE, &native);
  buffer_free(&native);
  buffer_free(&block);
}

bool read_memory(pid_t thread, uint64_t address, void *place, size_t size) {
  struct iovec here = {place, size};
  // NOLINTNEXTLINE(performance-no-int-to-ptr): it is an address in the other process.
  struct iovec there = {(void *)(uintptr_t)address, size};
  return process_vm_readv(thread, &here, 1, &there, 1, 0) == (ssize_t)size;
}

// Reads in small steps, since the page after the end of the text may not be mapped.
static bool read_text(pid_t thread, uint64_t address, char text[PATH_MAX]) {
  for (size_t done = 0; done < PATH_MAX;) {
    size_t size = PAGE_BYTES - ((address + done) % PAGE_BYTES);
    size = size < SHORT_TEXT_BYTES ? size : SHORT_TEXT_BYTES;
    size = size < PATH_MAX - done ? size : PATH_MAX - done;
    if (!read_memory(thread, address + done, text + done, size)) {
      return false;
    }
    if (memchr(text + done, '\0', size) != NULL) {
      return true;
    }
    done += size;
  }
  return false;
}

static bool read_socket_path(struct file_call *call, uint64_t address, socklen_t size) {
  struct sockaddr_un name = {0};
  if (size > sizeof name || !read_memory(call->thread, address, &name, size) ||
      name.sun_family != AF_UNIX || name.sun_path[0] == '\0') {
    return false;
  }
  memcpy(call->file.path, name.sun_path, sizeof name.sun_path);
  call->file.path[sizeof name.sun_path] = '\0';
  return true;
}

static bool read_times(struct file_call *call, uint64_t address, char unit) {
  int64_t raw[4] = {0};
  call->has_times = address != 0;
  if (call->has_times &&
      !read_memory(call->thread, address, raw, unit == 'S' ? sizeof raw / 2 : sizeof raw)) {
    return false;
  }
  for (size_t at = 0; at < 2; at++) {
    uint64_t part = unit == 'S' ? 0 : (uint64_t)raw[(2 * at) + 1];
    call->times[at].tv_sec = raw[unit == 'S' ? at : 2 * at];
    call->times[at].tv_nsec = (long)(unit == 'M' ? part * NANOSECONDS_IN_MICROSECOND : part);
  }
  return true;
}

static bool take_at_flags(struct file_call *call, unsigned flags) {
  if (call->operation == OPERATION_UNLINK) {
    call->operation = flags == AT_REMOVEDIR ? OPERATION_REMOVE_FOLDER : OPERATION_UNLINK;
    return (flags & ~(unsigned)AT_REMOVEDIR) == 0;
  }
  call->file.follows &= (flags & AT_SYMLINK_NOFOLLOW) == 0;
  call->source.follows = (flags & AT_SYMLINK_FOLLOW) != 0;
  call->flags = flags;
  return true;
}

static bool take_argument(struct file_call *call, char letter, const __u64 *argument,
                          size_t *values) {
  switch (letter) {
    case 'd':
    case 'D':
      (letter == 'd' ? &call->file : &call->source)->descriptor = (int)*argument;
      return true;
    case 'p':
      return (*argument == 0 && call->operation == OPERATION_SET_TIMES) ||
             read_text(call->thread, *argument, call->file.path);
    case 'P':
    case 't':
      return read_text(call->thread, *argument, call->source.path);
    case 'f':
      call->flags = (unsigned)*argument;
      return true;
    case 'a':
      return take_at_flags(call, (unsigned)*argument);
    case 'v':
      call->values[(*values)++] = *argument;
      return true;
    case 's':
      return read_socket_path(call, argument[0], (socklen_t)argument[1]);
    default:
      return read_times(call, *argument, letter);
  }
}

static void interpret_open(const struct signature *signature, struct file_call *call) {
  if (strchr(signature->arguments, 'f') == NULL) {
    call->flags = O_WRONLY | O_CREAT | O_TRUNC;
  }
  bool exclusive = (call->flags & O_CREAT) != 0 && (call->flags & O_EXCL) != 0;
  call->file.follows = !exclusive && (call->flags & O_NOFOLLOW) == 0;
  if ((call->flags & WRITING) == 0) {
    call->operation = OPERATION_READ;
  }
}

// An empty path is an error, unless the call's flags say that it means the descriptor.
static bool names_its_files(const struct signature *signature, const struct seccomp_notif *trapped,
                            const struct file_call *call) {
  const char *letters = signature->arguments;
  const char *path = strchr(letters, 'p');
  bool may_be_empty = strchr(letters, 'a') != NULL && (call->flags & AT_EMPTY_PATH) != 0;
  if (strchr(letters, 'P') != NULL) {
    return call->file.path[0] != '\0' && (call->source.path[0] != '\0' || may_be_empty);
  }
  return path == NULL || call->file.path[0] != '\0' || may_be_empty ||
         (trapped->data.args[path - letters] == 0 && call->file.descriptor >= 0);
}

bool file_call_decode(const struct seccomp_notif *trapped, struct file_call *call) {
  const struct signature *signature = SIGNATURES;
  while (signature->number != trapped->data.nr) {
    if (++signature == SIGNATURES + SIGNATURE_COUNT) {
      return false;
    }
  }
  call->id = trapped->id;
  call->thread = (pid_t)trapped->pid;
  call->operation = signature->operation;
  call->file.descriptor = call->source.descriptor = AT_FDCWD;
  call->file.path[0] = call->source.path[0] = '\0';
  call->file.follows = signature->follows;
  call->source.follows = false;
  call->flags = 0;
  call->values[0] = call->values[1] = 0;
  size_t values = 0;
  for (size_t at = 0; signature->arguments[at] != '\0'; at++) {
    if (!take_argument(call, signature->arguments[at], &trapped->data.args[at], &values)) {
      return false;
    }
  }
  if (call->operation == OPERATION_OPEN) {
    interpret_open(signature, call);
  }
  return names_its_files(signature, trapped, call);
}
