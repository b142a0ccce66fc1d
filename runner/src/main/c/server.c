#include "server.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include "buffer.h"
#include "descriptors.h"
#include "installation.h"
#include "platform.h"

// Each set of namespaces needs a server of its own, and some callers make a new set for each call.
enum { MAX_SERVERS = 8 };
enum { BACKLOG = 4096, SILENCE_SECONDS = 2, LOCK_TRIES = 1000, LOCK_PAUSE_MICROSECONDS = 5000 };

static const char SOCKET_SUFFIX[] = ".socket";
static char *runtime_folder;
static char *servers_folder;
static char *socket_path;
static ino_t connected_socket;

// FNV-1a. The folder is private, so the hash need not withstand a forger.
static uint64_t hash(struct buffer text) {
  uint64_t value = 0xcbf29ce484222325U;
  for (size_t at = 0; at < text.size; at++) {
    value = (value ^ (unsigned char)text.data[at]) * 0x100000001b3U;
  }
  return value;
}

// A server inherits these limits, and must not impose one caller's on the next. The JVM raises its
// soft limit on open files by itself.
static void describe_limits(struct buffer *identity) {
  struct rlimit files = {0};
  struct rlimit others[] = {{0}, {0}, {0}, {0}, {0}};
  (void)getrlimit(RLIMIT_NOFILE, &files);
  (void)getrlimit(RLIMIT_NPROC, &others[0]);
  (void)getrlimit(RLIMIT_FSIZE, &others[1]);
  (void)getrlimit(RLIMIT_CPU, &others[2]);
  (void)getrlimit(RLIMIT_AS, &others[3]);
  (void)getrlimit(RLIMIT_DATA, &others[4]);
  buffer_append(identity, &files.rlim_max, sizeof files.rlim_max);
  buffer_append(identity, others, sizeof others);
}

char *server_runtime_folder(void) { return format("/tmp/hostgate-%u", (unsigned)geteuid()); }

static void find_paths(void) {
  if (socket_path != NULL) {
    return;
  }
  const char *java_home = getenv("JAVA_HOME");
  struct buffer identity = {0};
  buffer_append(&identity, installation_entry(), strlen(installation_entry()) + 1);
  buffer_append(&identity, java_home, java_home == NULL ? 0 : strlen(java_home) + 1);
  platform_describe_rights(&identity);
  describe_limits(&identity);
  runtime_folder = server_runtime_folder();
  servers_folder = format("%s/servers", runtime_folder);
  socket_path = format("%s/%016" PRIx64 "%s", servers_folder, hash(identity), SOCKET_SUFFIX);
  buffer_free(&identity);
}

static bool is_private(const char *folder) {
  struct stat status;
  return lstat(folder, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
         (status.st_mode & (mode_t)(S_IRWXG | S_IRWXO)) == 0;
}

struct sockaddr_un server_address(const char *path) {
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  (void)snprintf(address.sun_path, sizeof address.sun_path, "%s", path);
  return address;
}

// Every wait on the socket is interrupted now and then, to see whether the server still runs.
static int connect_to(const char *path) {
  struct sockaddr_un address = server_address(path);
  struct timeval silence = {.tv_sec = SILENCE_SECONDS};
  int fd = socket(AF_UNIX, SOCK_STREAM, 0);
  if (fd < 0) {
    return -1;
  }
  set_inherited(fd, false);
  (void)setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &silence, sizeof silence);
  (void)setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &silence, sizeof silence);
  if (connect(fd, (struct sockaddr *)&address, sizeof address) < 0) {
    close_descriptor(&fd);
  }
  return fd;
}

int server_connect(void) {
  find_paths();
  struct stat status;
  if (!is_private(runtime_folder) || lstat(socket_path, &status) < 0) {
    return -1;
  }
  connected_socket = status.st_ino;
  return connect_to(socket_path);
}

void server_retire(void) {
  struct stat status;
  if (lstat(socket_path, &status) == 0 && status.st_ino == connected_socket) {
    unlink(socket_path);
  }
}

bool server_has_folder(void) {
  find_paths();
  (void)mkdir(runtime_folder, S_IRWXU);
  if (!is_private(runtime_folder)) {
    return false;
  }
  (void)mkdir(servers_folder, S_IRWXU);
  return is_private(servers_folder) && access(servers_folder, W_OK) == 0;
}

// Counts the running servers, and removes the sockets of dead ones.
static int count_servers(DIR *folder) {
  int count = 0;
  for (const struct dirent *entry; (entry = readdir(folder)) != NULL;) {
    const char *suffix = strrchr(entry->d_name, '.');
    if (suffix != NULL && strcmp(suffix, SOCKET_SUFFIX) == 0) {
      char *path = format("%s/%s", servers_folder, entry->d_name);
      int fd = connect_to(path);
      if (fd < 0) {
        unlink(path);
      }
      count += fd >= 0;
      close_descriptor(&fd);
      free(path);
    }
  }
  return count;
}

// The server must keep none of its first caller's descriptors: a pipe that stayed open would hang
// that caller.
static void close_callers_descriptors(void) {
  redirect_to_null(STDOUT_FILENO);
  redirect_to_null(STDERR_FILENO);
  DIR *open_ones = opendir("/dev/fd");
  for (const struct dirent *entry; open_ones != NULL && (entry = readdir(open_ones)) != NULL;) {
    long fd = strtol(entry->d_name, NULL, 10);
    if (fd > STDERR_FILENO) {
      set_inherited((int)fd, false);
    }
  }
}

// The JVM gets the listening socket as its standard input, so calls can queue while it starts. The
// process that listens is the one that callers find behind the socket, so this one must do it.
_Noreturn static void become_server(void) {
  char *folder = format("%s/XXXXXX", servers_folder);
  struct sockaddr_un address = server_address("socket");
  int listener = socket(AF_UNIX, SOCK_STREAM, 0);
  umask(S_IRWXG | S_IRWXO);
  if (listener < 0 || mkdtemp(folder) == NULL || chdir(folder) < 0 ||
      symlink(installation_entry(), "launcher") < 0 ||
      bind(listener, (struct sockaddr *)&address, sizeof address) < 0 ||
      listen(listener, BACKLOG) < 0 || link("socket", socket_path) < 0 ||
      dup2(listener, STDIN_FILENO) < 0) {
    _exit(1);
  }
  close_callers_descriptors();
  const char *idle = getenv("HOSTGATE_SERVER_IDLE");
  installation_exec_jvm("server.options", (const char *[]){"--serve", folder, socket_path,
                                                           idle == NULL ? "" : idle, NULL});
}

// The server must not be a child of the launcher, which may go on to become the command.
static void start_server(void) {
  int started[2];
  make_pipe(started);
  pid_t child = fork();
  if (child == 0) {
    if (setsid() > 0 && fork() == 0) {
      become_server();
    }
    _exit(0);
  }
  close(started[1]);
  char end = '\0';
  (void)read_some(started[0], &end, 1);
  close(started[0]);
  if (child > 0) {
    (void)waitpid(child, NULL, 0);
  }
}

// A caller that is stopped while it holds the lock must not hold up the others for ever.
static bool lock_soon(int fd) {
  for (int tries = 0; tries < LOCK_TRIES; tries++) {
    if (flock(fd, LOCK_EX | LOCK_NB) == 0) {
      return true;
    }
    if (errno != EWOULDBLOCK) {
      return false;
    }
    usleep(LOCK_PAUSE_MICROSECONDS);
  }
  return false;
}

int server_connect_or_start(void) {
  int fd = server_connect();
  DIR *folder = fd < 0 ? opendir(servers_folder) : NULL;
  if (folder == NULL) {
    return fd;
  }
  if (lock_soon(dirfd(folder))) {
    fd = server_connect();
    if (fd < 0 && count_servers(folder) < MAX_SERVERS) {
      start_server();
      fd = server_connect();
    }
  }
  closedir(folder);
  return fd;
}
