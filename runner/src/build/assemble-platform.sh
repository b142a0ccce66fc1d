#!/bin/bash
# Unpacks Maven's archive to BUILT/PLATFORM and fits it to that platform: its launcher, only its
# native libraries and, for Linux x86-64, a Java runtime.
# Usage: assemble-platform.sh BUILT VERSION PLATFORM
set -euo pipefail
built=$1 version=$2 platform=$3
scripts=$(cd "$(dirname "$0")" && pwd)
top=$built/$platform/hostgate-$version

# Usage: cross_compile SYSTEM ZIG_TARGET [OPTION]...
cross_compile() {
  SYSTEM=$1 CC="zig cc -target $2" "$scripts/compile-launcher.sh" "$top/hostgate" \
    -O2 -s -fstack-protector-strong "${@:3}"
}

# Removes the jars of native code, but for those with the given Maven classifier.
keep_native_libraries() {
  find "$top/lib" -name '*-linux-*.jar' ! -name "*-$1.jar" -delete
}

add_runtime() {
  # jdeps would count much that the libraries never load here, such as the desktop, so it reads only
  # hostgate's own code. The rest is found by reflection, or used by the libraries:
  #   jdk.crypto.ec    elliptic curves, for TLS and hostgate's certificate authority
  #   jdk.charsets     XML files in encodings that java.base lacks
  #   jdk.unsupported  Unsafe, for Netty and Guava
  #   java.management  Netty and JGit
  #   java.naming      Bouncy Castle and dnsjava
  #   java.sql         Bouncy Castle and JGit
  local own more=jdk.crypto.ec,jdk.charsets,jdk.unsupported,java.management,java.naming,java.sql
  own=$(jdeps --print-module-deps --ignore-missing-deps --no-recursive --multi-release 17 \
    "$top/hostgate.jar" "$top"/lib/hostgate-*.jar)
  jlink --add-modules "$own,$more" --strip-java-debug-attributes --no-header-files --no-man-pages \
    --output "$top/runtime"
  # hostgate trusts the authorities of the machine that it runs on. A copy of this machine's would
  # bring back those that the user has removed, and could never be updated.
  rm "$top/runtime/lib/security/cacerts"
  # The JDK's own class-data archive serves until the user has one, and where none can be written.
  "$top/runtime/bin/java" -XX:+UseSerialGC -Xshare:dump >/dev/null
  chmod -R u+w "$top/runtime"
}

mkdir "$built/$platform"
tar -xzf "$built/hostgate-$version.tar.gz" --no-same-owner -C "$built/$platform"
cat "$scripts/THIRD-PARTY.txt" "$built/libraries.txt" >"$top/THIRD-PARTY.txt"
case $platform in
  linux-x86_64)
    keep_native_libraries linux-x86_64
    add_runtime
    ;;
  linux-aarch64)
    keep_native_libraries linux-aarch_64
    cross_compile linux aarch64-linux-musl -static -fPIE -pie
    ;;
  macos-*)
    keep_native_libraries none
    cross_compile darwin "${platform#macos-}-macos"
    ;;
esac
