; The Windows installer. packages.py runs it in a folder with the program, the pictures,
; remove.nsh and types.nsh, and defines VERSION, NUMBERS and OUTPUT.
Target amd64-unicode
SetCompressor /SOLID lzma
SetCompressorDictSize 32
RequestExecutionLevel user
ManifestDPIAware true

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include WordFunc.nsh

!define PROGRAM "$INSTDIR\Chalkgrid.exe"
; Not "uninstall.exe": an upgrade runs this file, and the folder may hold other programs.
!define UNINSTALLER "Uninstall Chalkgrid.exe"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Chalkgrid"
!define CLASSES "Software\Classes"

!define EXIT_RUNNING 3
!define EXIT_NOT_WRITABLE 4
!define EXIT_OLD_WINDOWS 5

Name "Chalkgrid"
OutFile "${OUTPUT}"
BrandingText "Chalkgrid ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\Chalkgrid"
InstallDirRegKey HKCU "${LISTING}" "InstallLocation"
AllowSkipFiles off

!define MUI_ICON "chalkgrid.ico"
!define MUI_UNICON "chalkgrid.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "panel.bmp"
!define MUI_HEADERIMAGE
!define MUI_HEADERIMAGE_RIGHT
!define MUI_HEADERIMAGE_BITMAP "header.bmp"
!define MUI_LANGDLL_ALLLANGUAGES
!define MUI_LANGDLL_ALWAYSSHOW
!define MUI_LANGDLL_WINDOWTITLE "Chalkgrid"
!define MUI_LANGDLL_INFO "Choose a language.$\r$\nВыберите язык."
!define MUI_LANGDLL_REGISTRY_ROOT HKCU
!define MUI_LANGDLL_REGISTRY_KEY "${LISTING}"
!define MUI_LANGDLL_REGISTRY_VALUENAME "InstallerLanguage"

!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!insertmacro MUI_PAGE_WELCOME
!define MUI_PAGE_CUSTOMFUNCTION_LEAVE RequireWritableFolder
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_NOREBOOTSUPPORT
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_FINISHPAGE_SHOWREADME
!define MUI_FINISHPAGE_SHOWREADME_TEXT "$(DesktopShortcut)"
!define MUI_FINISHPAGE_SHOWREADME_FUNCTION CreateDesktopShortcut
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(Farewell)"
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Russian
!insertmacro MUI_RESERVEFILE_LANGDLL
ReserveFile /plugin System.dll
ReserveFile /plugin nsDialogs.dll
ReserveFile "panel.bmp" "header.bmp"

!macro Say name english russian
    LangString ${name} ${LANG_ENGLISH} "${english}"
    LangString ${name} ${LANG_RUSSIAN} "${russian}"
!macroend
!insertmacro Say Welcome \
    "Chalkgrid makes grid algorithms visible: queens, the cheapest path, king paths and circuits.$\r$\n$\r$\nIt is installed for you alone, and needs neither administrator rights nor the internet.$\r$\n$\r$\n$_CLICK" \
    "Chalkgrid наглядно показывает алгоритмы на клетчатом поле: ферзи, самый дешёвый путь, пути короля и электрические цепи.$\r$\n$\r$\nПрограмма устанавливается только для вас. Права администратора и интернет не нужны.$\r$\n$\r$\n$_CLICK"
!insertmacro Say DesktopShortcut "Create a &desktop shortcut" "Создать &ярлык на рабочем столе"
!insertmacro Say Farewell \
    "Chalkgrid will be removed. Your documents and settings will stay." \
    "Программа Chalkgrid будет удалена. Ваши документы и настройки сохранятся."
!insertmacro Say Running \
    "Chalkgrid is running. Close it and try again." \
    "Программа Chalkgrid запущена. Закройте её и повторите попытку."
!insertmacro Say NotWritable \
    "You cannot write to $INSTDIR. Choose another folder." \
    "Нет прав на запись в папку $INSTDIR. Выберите другую папку."

VIProductVersion "${NUMBERS}"
VIAddVersionKey /LANG=0 ProductName "Chalkgrid"
VIAddVersionKey /LANG=0 ProductVersion "${VERSION}"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 FileDescription "Chalkgrid installer"
VIAddVersionKey /LANG=0 LegalCopyright "The Chalkgrid authors, MIT License"

; Windows lets nobody write to a program that is running.
!macro RequireClosed file
    ${DoWhile} ${FileExists} "${file}"
        System::Call 'kernel32::CreateFileW(w "${file}", i 0x40000000, i 7, p 0, i 3, i 0, p 0) p.r8 ?e'
        Pop $9
        ${If} $8 P<> -1
            System::Call 'kernel32::CloseHandle(p r8)'
            ${Break}
        ${ElseIf} $9 <> 32 ; ERROR_SHARING_VIOLATION
            ${Break}
        ${ElseIf} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(Running)" /SD IDCANCEL IDCANCEL`
            SetErrorLevel ${EXIT_RUNNING}
            Quit
        ${EndIf}
    ${Loop}
!macroend

!macro RequireAllClosed folder
    !insertmacro RequireClosed "${folder}\Chalkgrid.exe"
    !insertmacro RequireClosed "${folder}\chalkgrid-cli.exe"
!macroend

; A version's own uninstaller knows its files, so an upgrade leaves none of them behind.
!macro RemoveVersionIn folder
    ${If} ${FileExists} "${folder}\${UNINSTALLER}"
        !insertmacro RequireAllClosed "${folder}"
        ExecWait '"${folder}\${UNINSTALLER}" /S _?=${folder}'
        Delete "${folder}\${UNINSTALLER}"
        ${If} "${folder}" != "$INSTDIR"
            RMDir "${folder}"
        ${EndIf}
    ${EndIf}
!macroend

; types.nsh defines EachFileType, which calls one of these macros for every kind of file.
!include "types.nsh"

!macro NameType suffix key english russian
    !insertmacro Say Type${key} "${english}" "${russian}"
!macroend
!insertmacro EachFileType NameType

!macro Associate suffix key english russian
    WriteRegStr HKCU "${CLASSES}\.${suffix}" "" "Chalkgrid.${key}"
    WriteRegStr HKCU "${CLASSES}\Chalkgrid.${key}" "" "$(Type${key})"
    WriteRegStr HKCU "${CLASSES}\Chalkgrid.${key}\DefaultIcon" "" "${PROGRAM},0"
    WriteRegStr HKCU "${CLASSES}\Chalkgrid.${key}\shell\open\command" "" '"${PROGRAM}" "%1"'
!macroend

!macro Dissociate suffix key english russian
    ReadRegStr $0 HKCU "${CLASSES}\.${suffix}" ""
    ${If} $0 == "Chalkgrid.${key}"
        DeleteRegKey HKCU "${CLASSES}\.${suffix}"
    ${EndIf}
    DeleteRegKey HKCU "${CLASSES}\Chalkgrid.${key}"
!macroend

Function .onInit
    ${IfNot} ${AtLeastBuild} 17763
        MessageBox MB_ICONSTOP "Chalkgrid needs Windows 10 (1809 or later) or Windows 11.$\r$\n$\r$\nДля Chalkgrid нужна Windows 10 (1809 или новее) или Windows 11." /SD IDOK
        SetErrorLevel ${EXIT_OLD_WINDOWS}
        Quit
    ${EndIf}
    ; NSIS drops a /D= folder that is quoted or unusable, and would quietly install elsewhere.
    System::Call 'kernel32::GetCommandLineW() w.r0'
    ClearErrors
    ${WordFind} $0 "/D=" "E+1}" $1
    ${IfNot} ${Errors}
        ${WordReplace} $1 '"' "" "+" $INSTDIR
    ${EndIf}
    !insertmacro MUI_LANGDLL_DISPLAY
FunctionEnd

Function RequireWritableFolder
    ClearErrors
    CreateDirectory "$INSTDIR"
    GetTempFileName $0 "$INSTDIR"
    ${If} ${Errors}
        MessageBox MB_ICONEXCLAMATION "$(NotWritable)" /SD IDOK
        SetErrorLevel ${EXIT_NOT_WRITABLE}
        Abort
    ${EndIf}
    Delete $0
    SetErrorLevel -1 ; Forget a folder that was refused earlier.
FunctionEnd

Function CreateDesktopShortcut
    CreateShortcut /NoWorkingDir "$DESKTOP\Chalkgrid.lnk" "${PROGRAM}"
FunctionEnd

Function Register
    CreateShortcut /NoWorkingDir "$SMPROGRAMS\Chalkgrid.lnk" "${PROGRAM}"

    !insertmacro EachFileType Associate
    ${RefreshShellIcons}

    WriteRegStr HKCU "${LISTING}" "DisplayName" "Chalkgrid"
    WriteRegStr HKCU "${LISTING}" "DisplayVersion" "${VERSION}"
    WriteRegStr HKCU "${LISTING}" "DisplayIcon" "${PROGRAM}"
    WriteRegStr HKCU "${LISTING}" "Publisher" "The Chalkgrid authors"
    WriteRegStr HKCU "${LISTING}" "InstallLocation" "$INSTDIR"
    WriteRegStr HKCU "${LISTING}" "InstallerLanguage" "$LANGUAGE"
    WriteRegStr HKCU "${LISTING}" "UninstallString" '"$INSTDIR\${UNINSTALLER}"'
    WriteRegStr HKCU "${LISTING}" "QuietUninstallString" '"$INSTDIR\${UNINSTALLER}" /S'
    WriteRegDWORD HKCU "${LISTING}" "NoModify" 1
    WriteRegDWORD HKCU "${LISTING}" "NoRepair" 1
    SectionGetSize 0 $0
    WriteRegDWORD HKCU "${LISTING}" "EstimatedSize" $0
FunctionEnd

Var WantsDesktopShortcut

Section
    Call RequireWritableFolder
    ${GetParameters} $0
    ClearErrors
    ${GetOptions} $0 "/SHORTCUT" $1
    ${IfNot} ${Errors}
    ${OrIf} ${FileExists} "$DESKTOP\Chalkgrid.lnk"
        StrCpy $WantsDesktopShortcut yes
    ${EndIf}

    !insertmacro RequireAllClosed "$INSTDIR"
    ReadRegStr $1 HKCU "${LISTING}" "InstallLocation"
    ${If} $1 != ""
        !insertmacro RemoveVersionIn "$1"
    ${EndIf}
    !insertmacro RemoveVersionIn "$INSTDIR"

    SetOutPath "$INSTDIR"
    File /r "Chalkgrid/*"
    WriteUninstaller "$INSTDIR\${UNINSTALLER}"
    Call Register
    ${If} $WantsDesktopShortcut == yes
        Call CreateDesktopShortcut
    ${EndIf}
SectionEnd

Function un.onInit
    !insertmacro MUI_UNGETLANGUAGE
FunctionEnd

Section Uninstall
    !insertmacro RequireAllClosed "$INSTDIR"
    !include "remove.nsh"
    Delete "$INSTDIR\${UNINSTALLER}"
    RMDir "$INSTDIR"

    Delete "$SMPROGRAMS\Chalkgrid.lnk"
    Delete "$DESKTOP\Chalkgrid.lnk"
    !insertmacro EachFileType Dissociate
    DeleteRegKey HKCU "${LISTING}"
    ${un.RefreshShellIcons}
SectionEnd
