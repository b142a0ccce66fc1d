#!/bin/bash
# Makes two network namespaces that reach nothing but each other: a "machine", on which hostgate is
# called, and an "internet", which runs hosts.py. It prints the number of a process in each, and ends
# them all when its standard input ends.
# Usage: start.sh FOLDER     (FOLDER/www is served, and FOLDER/log lists what has arrived)
set -euo pipefail
PATH=$PATH:/usr/sbin:/sbin
folder=$1

if [[ ${2-} != inside ]]; then
  as_user=()
  ((EUID == 0)) || as_user=(--user --map-current-user --keep-caps)
  exec unshare "${as_user[@]}" --net --mount "$BASH" "$0" "$folder" inside
fi

mkdir -p "$folder/www"
openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=test \
  -addext subjectAltName=DNS:allowed.test,DNS:neighbour.test,DNS:denied.test,DNS:six.test \
  -keyout "$folder/key.pem" -out "$folder/cert.pem" 2>/dev/null
echo 'nameserver 203.0.113.53' >"$folder/resolv.conf"
printf '127.0.0.1 localhost\n::1 localhost\n203.0.113.10 in-hosts-file.test\n' >"$folder/hosts"
mount --bind "$folder/resolv.conf" /etc/resolv.conf
mount --bind "$folder/hosts" /etc/hosts
if ((EUID == 0)); then
  # As on most systems, where any user may open it.
  mount -t tmpfs -o mode=755 none /dev/net
  mknod -m 666 /dev/net/tun c 10 200
fi

exec 3< <(exec unshare --net sh -c 'echo $$; exec sleep 86400')
read -r internet <&3
trap 'kill "$internet" $(jobs -p)' EXIT
ip link add machine0 mtu 65520 type veth peer name internet0 mtu 65520 netns "$internet"
ip -batch - <<'END'
link set lo up
link set machine0 up
address add 203.0.113.2/24 dev machine0
address add 2001:db8::2/64 dev machine0 nodad
neighbour add 203.0.113.3 lladdr 02:00:00:00:00:99 dev machine0
END
nsenter --target "$internet" --net ip -batch - <<'END'
link set lo up
link set internet0 up
address add 203.0.113.10/24 dev internet0
address add 203.0.113.20/24 dev internet0
address add 203.0.113.53/24 dev internet0
address add 2001:db8::10/64 dev internet0 nodad
END
mkfifo "$folder/ready"
nsenter --target "$internet" --net python3 "${0%/*}/hosts.py" "$folder" >"$folder/ready" </dev/null &
read -r _ <"$folder/ready"
echo "$$ $internet"
cat >/dev/null
