# shellcheck shell=bash
# What the scripts that try other platforms share. They source it.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

target=${CARGO_TARGET_DIR:-$PWD/target}
scratch=$(mktemp -d)
# Pictures and recordings are left here, to be looked at.
out=$target/$(basename "$0")
mkdir -p "$out"

clean_up() {
  jobs -p | xargs -r kill 2>/dev/null || true
  wait
  rm -rf "$scratch"
}
trap clean_up EXIT

fail() { echo "$(basename "$0"): $*" >&2; exit 1; }

# Waits up to half a minute for a command to succeed.
wait_for() {
  for _ in $(seq 300); do "$@" &>/dev/null && return; sleep 0.1; done
  fail "gave up waiting for: $*"
}

# Sets $farhaul to the program that FARHAUL_PROGRAM names, or else builds one for this machine.
build_native() {
  [ -n "${FARHAUL_PROGRAM:-}" ] || cargo build --locked --quiet
  farhaul=${FARHAUL_PROGRAM:-$target/debug/farhaul}
}

open_virtual_display() {
  Xvfb -displayfd 3 -screen 0 1600x900x24 -nolisten tcp -noreset 3>"$scratch/display" 2>/dev/null &
  wait_for test -s "$scratch/display"
  DISPLAY=":$(cat "$scratch/display")"
  export DISPLAY
  unset WAYLAND_DISPLAY
}

# Fails if a picture is blank.
expect_drawn() {
  local colours
  colours=$(identify -format %k "$1")
  [ "$colours" -gt 1000 ] || fail "$1 is blank: it has $colours colours"
}

# Whether a line that the game printed has the hash that `simulate` gives for the flags that follow it.
matches_native() {
  [ "$(jq -r .hash <<<"$1")" = "$("$farhaul" simulate "${@:2}" | jq -r .hash)" ]
}

# A short run in each mode.
export runs=(
  "--scene start --steps 120 --hold thrust=0..120"
  "--scene harbor_ring --steps 120 --hold right=0..120"
  "--scene mossfall --steps 120 --hold thrust=0..120"
)
