#!/bin/sh
# Runs clbringup, and passes every argument on.
set -eu
root=$(dirname "$0")
CLBRINGUP_COMMAND="${O:+O=$O }$0"
[ "${O:-build}" != build ] || CLBRINGUP_COMMAND=$0
export CLBRINGUP_COMMAND
case ${O:=build} in /*) ;; *) O=$root/$O ;; esac
exec "$O/clbringup" "$@"
