#!/bin/sh
# Puts Farhaul in this user's applications menu. With --remove, takes it out again; saves are left alone.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
program=$HOME/.local/bin/farhaul
icon=$data/icons/hicolor/256x256/apps/farhaul.png
entry=$data/applications/farhaul.desktop

case $* in
  "") ;;
  --remove) rm -f "$program" "$icon" "$entry"; echo "Removed Farhaul."; exit ;;
  *) echo "usage: $0 [--remove]" >&2; exit 2 ;;
esac

install -D -m 755 "$here/farhaul" "$program"
install -D -m 644 "$here/farhaul.png" "$icon"
mkdir -p "$(dirname "$entry")"
# A menu's PATH may lack ~/.local/bin, so the entry gets the whole path, escaped as its format asks.
escaped=$(printf '%s' "$program" | sed -e 's/["`$\\]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
{ grep -v '^Exec=' "$here/farhaul.desktop"; printf 'Exec="%s"\n' "$escaped"; } >"$entry"
echo "Installed $program, and added Farhaul to the applications menu."
