// The program that the sandbox's tests run. Its first argument says what to do, and its second how much.
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/mount.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define ON(name) else if (strcmp(argv[1], name) == 0)

static void burn(int ms) {
    while (clock() < ms * (CLOCKS_PER_SEC / 1000))
        for (volatile int i = 0; i < 9999; i++) {}
}

static void hold(long mib) {
    volatile char *memory = malloc(mib << 20);
    for (long i = 0; i < mib << 20; i += 4096) memory[i] = 1;
}

static void fill(int fd, int kib) {
    static char block[1024];
    while (kib-- > 0 && write(fd, block, sizeof block) > 0) {}
}

static void *idle(void *unused) {
    pause();
    return unused;
}

static void *quit(void *unused) { return unused; }

static void say(long outcome) { puts(outcome < 0 ? strerrorname_np(errno) : "allowed"); }

// leave_marks says what it finds of an earlier run, and leaves the same for the next.
static void leave_marks(void) {
    const char *files[] = {"/tmp/mark", "/dev/shm/mark", "mark"};
    for (int i = 0; i < 3; i++)
        if (open(files[i], O_CREAT | O_EXCL, 0600) < 0) printf("%s ", files[i]);
    struct sockaddr_un name = {AF_UNIX, "\0mark"};
    if (bind(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&name, sizeof name) < 0) printf("socket ");
    fflush(stdout);
    if (fork() == 0) {
        setsid();
        sleep(30);
        _exit(0);
    }
}

int main(int argc, char **argv) {
    int n = argc > 2 ? atoi(argv[2]) : 0;
    pthread_t thread;
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 64 << 10);
    if (argc < 2) return 0;
    ON("exit") return n;
    ON("abort") abort();
    ON("stop") raise(SIGSTOP);
    ON("burn") burn(n);
    ON("sleep") sleep(n);
    ON("sleep-behind-vfork") { if (vfork() == 0) _exit(sleep(n)); }
    ON("hold") hold(n);
    ON("hold-in-four") { fork(), fork(), hold(n), sleep(2); }
    ON("unwaited") {
        sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL, .sa_flags = SA_NOCLDWAIT}, NULL);
        for (int i = 0; i < n; i++) {
            if (fork() == 0) burn(4), raise(SIGKILL);
            wait(NULL);
        }
    }
    ON("waited") { if (fork() == 0) burn(n), _exit(0); wait(NULL); }
    ON("threads") { for (int i = 0; i < n; i++) if (pthread_create(&thread, &small, idle, NULL)) abort(); usleep(100000); }
    ON("threads-in-turn") { for (int i = 0; i < n; i++) if (pthread_create(&thread, &small, quit, NULL) || pthread_join(thread, NULL)) abort(); }
    ON("forks") { for (int i = 0; i < n; i++) if (fork() == 0) pause(); usleep(100000); }
    ON("stdout") fill(1, n);
    ON("both-streams") { fill(1, n), fill(2, n); }
    ON("files") { fill(creat("/tmp/a", 0600), n), fill(creat("b", 0600), n); }
    ON("read-input") { static char block[1 << 16]; while (read(0, block, sizeof block) > 0) {} }
    ON("map-input") {
        volatile char *input = mmap(NULL, n << 20, PROT_READ, MAP_PRIVATE, 0, 0);
        for (long i = 0; i < n << 20; i += 4096) (void)input[i];
    }
    ON("mark") leave_marks();
    ON("mark-twice") { leave_marks(), leave_marks(); }
    ON("pid") printf("%d", getpid());
    ON("socket") say(socket(n, SOCK_DGRAM, 0));
    ON("share-memory") say((long)mmap(NULL, 4096, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0) == -1 ? -1 : 0);
    ON("share-zero") say((long)mmap(NULL, 4096, PROT_WRITE, MAP_SHARED, open("/dev/zero", O_RDWR), 0) == -1 ? -1 : 0);
    ON("user-namespace") { long child = syscall(SYS_clone, CLONE_NEWUSER | SIGCHLD, 0, 0, 0, 0); if (child != 0) say(child); }
    ON("capabilities") { FILE *f = fopen("/proc/self/status", "r"); char line[200]; while (fgets(line, 200, f)) if (!strncmp(line, "CapPrm", 6)) puts(strspn(line + 8, "0") == 16 ? "none" : "some"); }
    ON("open") say(open(argv[2], O_RDONLY));
    ON("flock") say(flock(open(argv[2], O_RDONLY), LOCK_EX | LOCK_NB));
    ON("see-lock") say(fcntl(open(argv[2], O_RDONLY), F_OFD_SETLK, &(struct flock){.l_type = F_RDLCK}));
    ON("kill-all") {
        if (getpid() > 100) return 98; // so that it does nothing outside a sandbox
        for (int s = 1; s < 32; s++) kill(1, s), kill(-1, s);
    }
    ON("write-everywhere") { for (int fd = 3; fd < 1024; fd++) if (write(fd, "{}", 2) >= 0) printf("%d ", fd); return 7; }
    else return 99;
    return 0;
}
