// Processes, files and the sandbox's init on Linux.
#include <errno.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <net/if.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../descriptors.h"
#include "../failure.h"
#include "../platform.h"

enum { CAPABILITY_BITS = 32 };

char *platform_own_path(void) { return realpath("/proc/self/exe", NULL); }

// Through a descriptor, the program starts even if the sandbox hides its folder or a new build has
// replaced it.
char *platform_own_path_in_sandbox(int *fd) {
  *fd = open("/proc/self/exe", O_PATH | O_CLOEXEC);
  if (*fd < 0) {
    fail("cannot open /proc/self/exe: %s", strerror(errno));
  }
  return format("/proc/self/fd/%d", *fd);
}

static struct buffer read_file(const char *path) {
  struct buffer text = {0};
  buffer_append(&text, "", 0);
  int fd = open(path, O_RDONLY | O_CLOEXEC);
  while (fd >= 0 && buffer_read(&text, fd) > 0) {
  }
  close_descriptor(&fd);
  return text;
}

void platform_describe_rights(struct buffer *description) {
  static const char *const VIEWS[] = {"/proc/self/ns/mnt", "/proc/self/ns/net", "/proc/self/ns/pid",
                                      "/proc/self/ns/user", "/"};
  static const char *const RIGHTS[] = {
      "\nUid:", "\nGid:", "\nGroups:", "\nCapEff:", "\nCapBnd:", "\nNoNewPrivs:", "\nSeccomp:"};
  for (size_t at = 0; at < sizeof VIEWS / sizeof *VIEWS; at++) {
    struct stat view = {0};
    (void)stat(VIEWS[at], &view);
    buffer_append(description, &view.st_dev, sizeof view.st_dev);
    buffer_append(description, &view.st_ino, sizeof view.st_ino);
  }
  struct buffer status = read_file("/proc/self/status");
  for (size_t at = 0; at < sizeof RIGHTS / sizeof *RIGHTS; at++) {
    const char *line = strstr(status.data, RIGHTS[at]);
    if (line != NULL) {
      buffer_append(description, line, 1 + strcspn(line + 1, "\n"));
    }
  }
  buffer_free(&status);
}

static struct buffer read_about(pid_t process, const char *name) {
  char *path = format("/proc/%d/%s", process, name);
  struct buffer text = read_file(path);
  free(path);
  return text;
}

struct process platform_describe_process(pid_t process) {
  struct process described = {.arguments = read_about(process, "cmdline")};
  struct buffer stat = read_about(process, "stat");
  const char *name_end = strrchr(stat.data, ')');
  if (name_end != NULL && strlen(name_end) > strlen(") S ")) {
    described.parent = (pid_t)strtol(name_end + strlen(") S "), NULL, 10);
  }
  buffer_free(&stat);
  char program[PATH_MAX];
  char *link = format("/proc/%d/exe", process);
  ssize_t size = readlink(link, program, sizeof program);
  buffer_append(&described.program, program, size < 0 ? 0 : (size_t)size);
  free(link);
  return described;
}

bool platform_starting_environment(pid_t process, struct buffer *list) {
  char *path = format("/proc/%d/environ", process);
  int fd = open(path, O_RDONLY | O_CLOEXEC);
  ssize_t size = fd < 0 ? -1 : 1;
  while (size > 0) {
    size = buffer_read(list, fd);
  }
  int error = errno;
  close_descriptor(&fd);
  free(path);
  errno = error;
  return size == 0;
}

bool platform_is_stopped(pid_t process) {
  struct buffer stat = read_about(process, "stat");
  const char *name_end = strrchr(stat.data, ')');
  bool stopped = name_end != NULL && strncasecmp(name_end, ") T", 3) == 0;
  buffer_free(&stat);
  return stopped;
}

pid_t platform_socket_creator(int socket) {
  struct ucred peer = {0};
  socklen_t size = sizeof peer;
  (void)getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &size);
  return peer.pid;
}

void platform_die_with_parent(void) { (void)prctl(PR_SET_PDEATHSIG, SIGKILL); }

void platform_continue_on_input(int socket, bool wanted) {
  (void)fcntl(socket, F_SETOWN, getpid());
  (void)fcntl(socket, F_SETSIG, SIGCONT);
  (void)fcntl(socket, F_SETFL, wanted ? O_ASYNC : 0);
}

int platform_anonymous_file(void) { return memfd_create("command", MFD_CLOEXEC); }

bool platform_lock(int fd, short type) {
  struct flock whole = {.l_type = type, .l_whence = SEEK_SET};
  return fcntl(fd, F_OFD_SETLKW, &whole) == 0;
}

void platform_forbid_inspection(void) { (void)prctl(PR_SET_DUMPABLE, 0); }

static bool raise_loopback(void) {
  struct ifreq loopback = {.ifr_name = "lo", .ifr_flags = IFF_UP};
  int fd = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
  bool raised = fd >= 0 && ioctl(fd, SIOCSIFFLAGS, &loopback) == 0;
  close_descriptor(&fd);
  return raised;
}

// Through settings such as core_pattern, root can have the kernel start a program outside.
static bool protect_kernel_settings(void) {
  unsigned long read_only = MS_REMOUNT | MS_BIND | MS_RDONLY | MS_NOSUID | MS_NODEV | MS_NOEXEC;
  bool shut = access("/proc/sys/kernel/core_pattern", W_OK) < 0 && errno == EROFS;
  return geteuid() != 0 || shut ||
         (mount("/proc/sys", "/proc/sys", NULL, MS_BIND, NULL) == 0 &&
          mount(NULL, "/proc/sys", NULL, read_only, NULL) == 0);
}

static bool keep_only(uint32_t capabilities) {
  for (unsigned bit = 0; prctl(PR_CAPBSET_READ, bit) >= 0; bit++) {
    bool kept = bit < CAPABILITY_BITS && (capabilities >> bit & 1U) != 0;
    if (!kept && prctl(PR_CAPBSET_DROP, bit) < 0) {
      return false;
    }
  }
  struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
  struct __user_cap_data_struct sets[2] = {{.effective = capabilities, .permitted = capabilities}};
  return syscall(SYS_capset, &header, sets) == 0;
}

bool platform_prepare_namespace(uint32_t capabilities) {
  return raise_loopback() && protect_kernel_settings() && keep_only(capabilities) &&
         prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0;
}

// Outside a PID namespace of its own, kill(-1) would end every process of the user.
void platform_end_sandbox(pid_t command) {
  pid_t victims = getpid() == 1 ? -1 : command;
  if (getpid() != 1 && command <= 0) {
    return;
  }
  do {
    kill(victims, SIGKILL);
  } while (waitpid(victims, NULL, __WALL) > 0 ? victims < 0 : errno == EINTR);
}

int platform_network_namespace(void) { return open("/proc/self/ns/net", O_RDONLY | O_CLOEXEC); }
