"""Which DLLs a Windows binary needs. Wine has some that a fresh Windows lacks, and hides a gap."""

from pathlib import Path

import pefile

PART_OF_WINDOWS = """advapi32 authz bcrypt bcryptprimitives comctl32 comdlg32 crypt32 d3d9 d3d11
    d3d12 dwmapi dwrite dxgi gdi32 icuuc imm32 iphlpapi kernel32 mpr mscms msvcrt netapi32 ntdll
    ole32 oleaut32 pdh powrprof psapi rpcrt4 setupapi shell32 shlwapi uiautomationcore user32
    userenv uxtheme version winmm ws2_32 wtsapi32"""


def imports(binary: Path) -> dict[str, list[str]]:
    """The names that a binary takes from each DLL."""
    with pefile.PE(binary, fast_load=True) as image:
        image.parse_data_directories([pefile.DIRECTORY_ENTRY["IMAGE_DIRECTORY_ENTRY_IMPORT"]])
        return {
            entry.dll.decode().lower(): [item.name.decode() for item in entry.imports if item.name]
            for entry in getattr(image, "DIRECTORY_ENTRY_IMPORT", [])
        }


def require_every_dll(folder: Path) -> None:
    binaries = [file for file in folder.rglob("*") if file.suffix in (".exe", ".dll", ".pyd")]
    present = {file.name.lower() for file in binaries}
    present |= {f"{name}.dll" for name in PART_OF_WINDOWS.split()}
    missing = [
        f"{binary.relative_to(folder)} needs {dll}"
        for binary in binaries
        for dll in imports(binary)
        if dll not in present and not dll.startswith("api-ms-win-")
    ]
    if missing:
        raise SystemExit("\n".join(["Neither bundled nor part of Windows:", *missing]))
