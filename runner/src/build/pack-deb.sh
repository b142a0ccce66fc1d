#!/bin/bash
# Makes the Debian package from the assembled folder for Linux x86-64.
# Usage: pack-deb.sh FOLDER VERSION OUTPUT_FOLDER
set -euo pipefail
top=$1 version=${2/-/\~} output=$3
scripts=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Agents' hooks hold the launcher's real path, so that path has no version in it.
program=package/usr/lib/hostgate manual=package/usr/share/doc/hostgate
mkdir -p package/DEBIAN package/usr/bin "$program" "$manual"
cp -a "$top"/{hostgate,hostgate.jar,lib,shell,runtime} "$program"
ln -s ../lib/hostgate/hostgate package/usr/bin/hostgate
cp -a "$top"/share/* package/usr/share
gzip -9n package/usr/share/man/man1/*
cp -a "$top"/{README.md,docs} "$manual"
gzip -9n <"$top/CHANGELOG.md" >"$manual/changelog.gz"
cat "$scripts/debian/copyright" "$top/THIRD-PARTY.txt" >"$manual/copyright"

# dpkg-shlibdeps finds the packages that the Java runtime links to. It insists on this file, and
# warns of each of the runtime's own libraries, which have no version.
mkdir debian
: >debian/control
libraries=$(find "$program/runtime" \( -name '*.so' -o -path '*/bin/*' \) -exec \
  dpkg-shlibdeps -O --warnings=0 "-l$program/runtime/lib/server" {} + 2> >(grep -v 'extract name and version' >&2))

sed -e "s/@VERSION@/$version/" -e "s/@LIBRARIES@/${libraries#*=}/" \
  -e "s/@SIZE@/$(du -sk package/usr | cut -f1)/" "$scripts/debian/control" >package/DEBIAN/control
(cd package && find usr -type f -exec md5sum {} + >DEBIAN/md5sums)
dpkg-deb --root-owner-group -Zgzip -z6 --build package "$output" >/dev/null
