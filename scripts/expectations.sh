# shellcheck shell=bash
# What the tests of the launchers share: a scratch folder, and ways to state what must hold.

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

expect() {
  local behaviour=$1 expected=$2 actual=$3
  if [[ $actual != "$expected" ]]; then
    printf 'FAILED: %s\nExpected: %s\nBut got:  %s\n' "$behaviour" "$expected" "$actual" >&2
    exit 1
  fi
  echo "ok: $behaviour"
}

# Starts the editor with that command, prints the title of its page, and stops it.
editor_title() {
  local address
  coproc server { exec "$@" --port 0 --workspace "$scratch/workspace" 2>"$scratch/server.log"; }
  local id=$!
  read -r address <&"${server[0]}" || cat "$scratch/server.log" >&2
  curl --silent --fail --location "$address" | sed -n 's|.*<title>\(.*\)</title>.*|\1|p'
  kill "$id"
  wait "$id" || true
}
