/* Chalkgrid.exe and chalkgrid-cli.exe. Python runs inside this process, so the taskbar, the list
   of tasks and a school's list of allowed programs all see Chalkgrid, for workers too. */
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>
#include <windows.h>

#include "names.h"

#define LONGEST_PATH 32768
#define OLDEST_BUILD 17763 /* Windows 10, version 1809. */

typedef int (*PythonMain)(int, wchar_t **);

static PythonMain load_python(void)
{
    static wchar_t path[LONGEST_PATH + 64];
    if (!GetModuleFileNameW(NULL, path, LONGEST_PATH))
        return NULL;
    wcscpy(wcsrchr(path, L'\\'), L"\\" RUNTIME_FOLDER);
    SetDllDirectoryW(path);
    wcscat(path, L"\\" PYTHON_DLL);
    HMODULE python = LoadLibraryExW(path, NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
    return python ? (PythonMain)(void *)GetProcAddress(python, "Py_Main") : NULL;
}

/* Windows tells its true version only to a program whose manifest names it, as ours does. */
static BOOL windows_is_too_old(void)
{
    OSVERSIONINFOW version = {.dwOSVersionInfoSize = sizeof version};
    return GetVersionExW(&version) && version.dwBuildNumber < OLDEST_BUILD;
}

static void explain_old_windows(void)
{
#ifdef WINDOWED
    MessageBoxW(NULL,
        L"Chalkgrid needs Windows 10 (1809 or later) or Windows 11.\n\n"
        L"Для Chalkgrid нужна Windows 10 (1809 или новее) или Windows 11.",
        L"Chalkgrid", MB_ICONERROR);
#else
    fputs("Chalkgrid needs Windows 10 (1809 or later) or Windows 11.\n", stderr);
#endif
}

static void explain_missing_files(void)
{
#ifdef WINDOWED
    MessageBoxW(NULL,
        L"Chalkgrid cannot load its files. If it is in a ZIP archive, extract the whole archive "
        L"first; otherwise install it again.\n\n"
        L"Chalkgrid не может загрузить свои файлы. Если программа находится в ZIP-архиве, сначала "
        L"распакуйте его целиком; иначе установите её заново.",
        L"Chalkgrid", MB_ICONERROR);
#else
    fputs("chalkgrid: cannot load the folder " RUNTIME_FOLDER " beside this program\n", stderr);
#endif
}

/* Windows shows a busy pointer until a new program reads a message, which a worker never would. */
static void end_busy_pointer(void)
{
    MSG message;
    PeekMessageW(&message, NULL, 0, 0, PM_NOREMOVE);
    if (PostThreadMessageW(GetCurrentThreadId(), WM_NULL, 0, 0))
        GetMessageW(&message, NULL, 0, 0);
}

int wmain(int argc, wchar_t **argv)
{
    if (windows_is_too_old()) {
        explain_old_windows();
        return 1;
    }
    if (argc > 1 && !wcscmp(argv[1], L"--multiprocessing-fork"))
        end_busy_pointer();
    PythonMain python_main = load_python();
    /* No UTF-8 mode: a pupil's open() must use the code page that plain Python uses. */
    wchar_t *options[] = {argv[0], L"-I", L"-B", L"-m", L"chalkgrid_start"};
    int count = ARRAYSIZE(options);
    wchar_t **arguments = calloc(count + argc, sizeof *arguments);
    if (!python_main || !arguments) {
        explain_missing_files();
        return 1;
    }
    memcpy(arguments, options, sizeof options);
    memcpy(arguments + count, argv + 1, (argc - 1) * sizeof *argv);
    return python_main(count + argc - 1, arguments);
}
