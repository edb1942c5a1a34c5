# packages.py fills the braces and lays the files out. They go in as they are, unstripped.
%global __os_install_post %nil
%global _build_id_links none
# A packing that the rpm of ALT 10 and of RED OS 7 can read.
%global _binary_payload w3.xzdio

Name: chalkgrid
Version: {version}
Release: 1
Summary: Grid algorithms made visible, for the classroom
Summary(ru): Наглядные алгоритмы на клетчатом поле
Group: Education
License: MIT
AutoReqProv: no
Requires: {requires}

%description
Chalkgrid steps through backtracking, dynamic programming, path counting and
electric circuits on a board that a whole class can follow. It works offline,
in English and Russian.

%files
%defattr(-, root, root)
/opt/chalkgrid
/usr/bin/chalkgrid
/usr/share/applications/*
/usr/share/doc/chalkgrid
/usr/share/icons/hicolor/*/apps/*
/usr/share/metainfo/*
/usr/share/mime/packages/*
