"""Makes calls on files in the working folder, and prints what each gives and then the whole tree."""
import ctypes, errno, fcntl, os, socket, stat, subprocess, threading

libc = ctypes.CDLL(None, use_errno=True)
top = os.getcwd()
NEW = os.O_WRONLY | os.O_CREAT


def write(path, text="x", flags=NEW, mode=0o666, **more):
    fd = os.open(path, flags, mode, **more)
    os.write(fd, text.encode())
    facts = fd, fcntl.fcntl(fd, fcntl.F_GETFL) & (os.O_APPEND | os.O_NONBLOCK), os.get_inheritable(fd)
    os.close(fd)
    return facts


def rename2(old, new, flags):
    return libc.renameat2(-100, old, -100, new, flags) and errno.errorcode[ctypes.get_errno()]


def using(path, flags, action):
    fd = os.open(path, flags)
    try:
        return action(fd)
    finally:
        os.close(fd)


def through_fifo():
    threading.Thread(target=write, args=("fifo", "piped")).start()
    with open("fifo") as reader:
        return reader.read()


def bind(path):
    with socket.socket(socket.AF_UNIX) as server, socket.socket(socket.AF_UNIX) as client:
        server.bind(path)
        server.listen()
        client.connect(path)
        return server.getsockname() == path


def undumpable():
    libc.prctl(4, 0, 0, 0, 0)
    using("d", os.O_RDONLY, lambda fd: write("private", dir_fd=fd))
    libc.prctl(4, 1, 0, 0, 0)


def as_other_user():
    script = "echo >shared/theirs; echo >d/theirs"
    return os.getuid() or subprocess.call(["sh", "-c", script], user=1234, group=1234, stderr=subprocess.DEVNULL)


CALLS = r"""
write("a"); write("a", flags=NEW | os.O_EXCL); write("a", flags=os.O_WRONLY | os.O_APPEND)
write("missing", flags=os.O_WRONLY); write("no/a"); write("a/b"); write("new/"); write(""); write("n" * 300)
write(top + "/absolute"); write(b"\xff\xfe"); write("line\nbreak"); write("locked", mode=0o444); write("locked")
os.mkdir("d"); os.mkdir("d"); os.mkdir("d/e/"); os.mkdir("."); write("d"); write("d/e/../../up"); write("d/./dot")
os.umask(0o077); write("masked"); os.mkdir("masked-folder"); os.umask(0o022)
os.symlink("d/e", "link"); write("link/in"); write("link/../beside"); os.symlink(top + "/d", "far"); write("far/in")
os.symlink("target", "dangling"); write("dangling", flags=NEW | os.O_EXCL); write("dangling")
write("dangling", flags=NEW | os.O_NOFOLLOW); os.symlink("loop", "loop"); write("loop"); os.symlink("x", "a")
os.link("a", "hard"); os.link("a", "hard"); os.link("d", "d2"); os.link("none", "x"); os.stat("a").st_nlink
os.rename("hard", "d/hard"); os.rename("none", "x"); os.rename("d", "d/e/f"); os.rename("a", "d"); os.rename("a", "x/")
os.rename("d/e/", "moved/"); os.rename("moved", "d/e"); rename2(b"a", b"up", 1); rename2(b"a", b"up", 2)
os.unlink("d"); os.unlink("none"); os.unlink("absolute/"); os.rmdir("d"); os.rmdir("a"); os.rmdir("."); os.unlink("absolute")
os.truncate("a", 5); os.truncate("d", 0); os.chmod("dangling", 0o640); os.chmod("none", 0); os.chmod("d/.", 0o750)
using("a", os.O_RDONLY, lambda fd: os.fchmod(fd, 0o600)); using("d", os.O_RDONLY, lambda fd: os.fchmod(fd, 0o755))
os.chmod("up", 0o604, follow_symlinks=False); os.chown("a", os.getuid(), -1); os.lchown("loop", -1, os.getgid())
os.utime("a", (1, 2)); using("up", os.O_RDONLY, lambda fd: os.utime(fd, (3, 4))); os.utime("loop", (5, 6), follow_symlinks=False)
[os.lstat(name).st_mtime for name in ("a", "up", "loop")]; os.utime(".")
os.setxattr("a", "user.x", b"1"); os.getxattr("a", "user.x"); os.removexattr("a", "user.x"); os.listxattr("a")
[os.access(name, os.W_OK) for name in (".", "a", "d", "locked", "none", "link")]
using("d", os.O_RDONLY, lambda fd: write("at", dir_fd=fd)); using("d", os.O_RDONLY, lambda fd: write(f"/proc/self/fd/{fd}/proc"))
using("up", os.O_RDONLY, lambda fd: write(f"/dev/fd/{fd}", "again")); write("/proc/self/cwd/cwd")
using(".", os.O_TMPFILE | os.O_WRONLY, lambda fd: libc.linkat(-100, b"/proc/self/fd/%d" % fd, -100, b"named", 0x400))
os.chmod("named", 0o600); os.mkfifo("fifo"); through_fifo(); bind("socket"); bind(top + "/d/socket"); bind("socket")
write("run", "#!/bin/sh\nexit 7", mode=0o755); subprocess.call("./run"); undumpable()
os.mkdir("shared"); os.chmod("shared", 0o777); as_other_user()
os.mkdir("gone"); os.chdir("gone"); os.rmdir("../gone"); write("a"); os.chdir(top)
"""

for call in CALLS.replace("; ", "\n").strip().split("\n"):
    try:
        print(call, eval(call))
    except OSError as error:
        print(call, errno.errorcode[error.errno])
for folder, folders, files in sorted(os.walk(".")):
    for path in sorted(os.path.join(folder, name) for name in folders + files):
        facts = os.lstat(path)
        size = facts.st_size if stat.S_ISREG(facts.st_mode) else ""
        print(ascii(path), stat.filemode(facts.st_mode), facts.st_uid, size)
