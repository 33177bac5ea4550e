"""Builds for other platforms, each behind a launcher that starts it like a native program."""

import os
import shlex
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .programs import ROOT, find_program, output_of

FOLDER = ROOT / "target/platforms"
WINDOWS = "x86_64-pc-windows-msvc"
ARM = "aarch64-unknown-linux-gnu"
MINGW = "x86_64-w64-mingw32"
# RUSTC_BOOTSTRAP would make cargo rebuild the native build's macros, so these builds have a folder of their own.
CARGO_FLAGS = ["--locked", f"--target-dir={FOLDER}"]
BUILD = ["cargo", "build", *CARGO_FLAGS, "--release", "--features=alice"]
# No debugger reads them.
WINDOWS_TESTS = ["cargo", "test", *CARGO_FLAGS, "--config=profile.dev.debug=0", "--all-features", f"--target={WINDOWS}"]

WINDOWS_LIBRARIES = "advapi32 bcrypt dbghelp gdi32 kernel32 msvcrt ntdll ole32 shell32 user32 userenv ws2_32"
# What Microsoft's C runtime would supply, and what stands in for it.
STAND_INS = {
    "__chkstk": "___chkstk_ms",
    "__image_base__": "__ImageBase",
    "_fltused": "__ImageBase",
    "??_7type_info@@6B@": "__ImageBase",
}
UNWINDER_EXPORTS = "LIBRARY vcruntime140.dll\nEXPORTS\n__CxxFrameHandler3\n"
# The crate esca also builds a DLL, which must link though nothing loads it.
DLL_ENTRIES = "int DllMainCRTStartup(void) { return 1; } int WinMain(void) { return 1; }"
# Rust's library takes random numbers from a DLL that Wine 8 lacks.
PROCESS_PRNG = """char SystemFunction036(void *, unsigned);
int ProcessPrng(void *bytes, unsigned long long length) { return SystemFunction036(bytes, length); }"""


def write_launcher(name: str, *command: str | Path) -> str:
    launcher = FOLDER / name
    FOLDER.mkdir(parents=True, exist_ok=True)
    launcher.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, command))} "$@"\n')
    launcher.chmod(0o755)
    return str(launcher)


def link_with_mingw(libraries: Path) -> None:
    """Sets cargo up to link the release's MSVC target against MinGW's libraries, which need no Visual Studio."""

    def mingw_file(name: str) -> Path:
        return Path(output_of(f"{MINGW}-gcc", f"-print-file-name={name}")).resolve()

    libraries.mkdir(parents=True, exist_ok=True)
    sources = {name: name for name in WINDOWS_LIBRARIES.split()} | {"legacy_stdio_definitions": "msvcrt"}
    for name, source in sources.items():
        (libraries / f"{name}.lib").write_bytes(mingw_file(f"lib{source}.a").read_bytes())
    output_of(f"{MINGW}-gcc", "-c", "-xc", "-", "-o", libraries / "entries.o", script=DLL_ENTRIES)
    output_of(f"{MINGW}-ar", "rs", libraries / "msvcrt.lib", libraries / "entries.o")
    (libraries / "unwinder.def").write_text(UNWINDER_EXPORTS)
    output_of(f"{MINGW}-dlltool", "-d", libraries / "unwinder.def", "-l", libraries / "unwinder.a")
    dll = libraries / "bcryptprimitives.dll"
    output_of(f"{MINGW}-gcc", "-shared", "-xc", "-", "-o", dll, "-ladvapi32", script=PROCESS_PRNG)

    tools = Path(output_of("rustc", "--print", "target-libdir")).parent / "bin"
    runtime = [*map(mingw_file, ["crt2.o", "libmingw32.a", "libmingwex.a", "libgcc.a"]), libraries / "unwinder.a"]
    link = ["-lldmingw", *runtime, *(f"/alternatename:{name}={other}" for name, other in STAND_INS.items())]
    flags = [f"-L{libraries}", f"-Clinker={tools / 'rust-lld'}", *(f"-Clink-arg={word}" for word in link)]
    # RUSTFLAGS would take the place of the target's own.
    os.environ.pop("RUSTFLAGS", None)
    for tool in ("RUST", "RUSTDOC"):
        os.environ[f"CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_{tool}FLAGS"] = " ".join(flags)
    os.environ["CC_x86_64_pc_windows_msvc"] = f"{MINGW}-gcc"  # noqa: SIM112
    os.environ["AR_x86_64_pc_windows_msvc"] = str(tools / "llvm-ar")  # noqa: SIM112


@contextmanager
def windows_build() -> Iterator[str]:
    """Wine gets a prefix of its own, so no user's data is touched."""
    wine = find_program("wine")
    libraries = FOLDER / "libraries"
    prefix = FOLDER / "wine"
    link_with_mingw(libraries)
    prefix.mkdir(exist_ok=True)
    os.environ.update(
        CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUNNER=wine,
        LC_ALL="C.UTF-8",
        WINEDEBUG="-all",
        WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=",
        WINEPATH=str(libraries),
        WINEPREFIX=str(prefix),
    )
    subprocess.run([*BUILD, f"--target={WINDOWS}"], cwd=ROOT, check=True)
    # Wine's services would otherwise start with each program, and hold its pipes open.
    subprocess.run([find_program("wineserver"), "--persistent"], check=True)
    try:
        subprocess.run([wine, "wineboot", "--init"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
        yield write_launcher("ladya-windows", wine, FOLDER / WINDOWS / "release/ladya.exe")
    finally:
        subprocess.run([find_program("wineserver"), "--kill"], check=False)


def arm_build(builds_std: bool) -> str:
    qemu = find_program("qemu-aarch64")
    compiler = find_program("aarch64-linux-gnu-gcc")
    command = [*BUILD, f"--target={ARM}"]
    environment = {**os.environ, "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER": compiler}
    if builds_std:
        command.append("-Zbuild-std=std,panic_unwind")
        environment["RUSTC_BOOTSTRAP"] = "1"
    subprocess.run(command, cwd=ROOT, env=environment, check=True)
    system_root = Path(output_of(compiler, "-print-file-name=libc.so.6")).resolve().parents[1]
    return write_launcher("ladya-arm", qemu, "-L", system_root, FOLDER / ARM / "release/ladya")
