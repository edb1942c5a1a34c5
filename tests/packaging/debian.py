"""A minimal Debian in a folder. Making and entering it needs root."""

import shutil
import subprocess
from contextlib import contextmanager

from tests.packaging.trials import WORK, keep_self_check, plain_environment, run, wait_until

RELEASES = {11: "bullseye", 12: "bookworm"}


class System:
    """A folder that programs see as the whole disk."""

    def __init__(self, root, screen):
        self.root, self.screen = root, screen
        # Its /proc is mounted in a namespace of its own, so nothing is left to unmount.
        self.enter = ["unshare", "--mount-proc", "--pid", "--kill-child", f"--root={root}"]


class Debian(System):
    def create(self, number):
        self.number, minimal = number, WORK / f"debian-{number}.tar"
        self.root.chmod(0o755)
        if minimal.exists():
            run("tar", "-xf", minimal, "-C", self.root)
        else:
            run("debootstrap", "--variant=minbase", RELEASES[number], self.root, timeout=1200)
            run("tar", "-cf", minimal.with_suffix(".part"), "-C", self.root, ".")
            minimal.with_suffix(".part").rename(minimal)
        shutil.copy("/etc/resolv.conf", self.root / "etc")
        (self.root / "etc/dpkg/dpkg.cfg.d/quick").write_text("force-unsafe-io\n")
        for user in ("teacher", "pupil"):
            self.run("useradd", "--create-home", user)
        self.run("apt-get", "update")

    def command(self, user):
        become = ["setpriv", f"--reuid={user}", f"--regid={user}", "--clear-groups"]
        become.append("--pdeathsig=keep")  # A change of user would let it outlive `unshare`.
        return [*self.enter, *become, "env", f"HOME=/home/{user}"]

    def run(self, *command, user="root"):
        environment = plain_environment(self.screen, DEBIAN_FRONTEND="noninteractive")
        return run(*self.command(user), *command, env=environment)

    @contextmanager
    def running(self, *command, user):
        """Everything that the command has started is killed on leaving."""
        words = [*self.command(user), *command]
        with subprocess.Popen(words, env=plain_environment(self.screen)) as program:
            try:
                yield
            finally:
                program.kill()

    def receive(self, file):
        shutil.copy(file, self.root / "tmp")
        return f"/tmp/{file.name}"

    def install(self, *packages):
        self.run("apt-get", "install", "-y", "--no-install-recommends", *packages)

    def self_check(self, *program, user, name):
        name = f"debian-{self.number}-{name}"
        self.run(*program, "--self-check", f"/tmp/{name}.png", user=user)
        return keep_self_check(self.root / "tmp" / f"{name}.png", name)

    @contextmanager
    def wayland(self):
        """Start a compositor of our own, and yield the words that run a program under it alone."""
        socket = self.root / "run/compositor/wayland"
        socket.parent.mkdir(mode=0o755)
        screen = ["--backend=headless-backend.so", "--use-pixman", "--width=1366", "--height=900"]
        command = ["weston", "--no-config", "--idle-time=0", f"--socket={socket.name}", *screen]
        environment = plain_environment("", XDG_RUNTIME_DIR=str(socket.parent))
        with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as compositor:
            try:
                wait_until(socket.exists)
                socket.chmod(0o777)
                session = ["XDG_RUNTIME_DIR=/tmp", "WAYLAND_DISPLAY=/run/compositor/wayland"]
                yield ["env", "--unset=DISPLAY", *session]
            finally:
                compositor.terminate()

    def traces_of_the_program(self):
        places = [f"/{name}" for name in ("usr", "etc", "opt") if (self.root / name).exists()]
        return self.run("find", *places, "-iname", "*chalkgrid*").split()
