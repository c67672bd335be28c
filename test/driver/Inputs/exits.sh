#!/usr/bin/env bash
# exits.sh CODE COMMAND... fails unless the command exits with that code.
expected=$1
shift
"$@"
actual=$?
[ "$actual" -eq "$expected" ] && exit 0
echo "exit code $actual, expected $expected" >&2
exit 1
