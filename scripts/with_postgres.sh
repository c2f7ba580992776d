#!/usr/bin/env bash
# usage: with_postgres.sh COMMAND…
# Runs a command beside a private PostgreSQL, whose URL is in ASSAY_TEST_POSTGRES and whose programs are on the PATH.
set -euo pipefail
# shellcheck source=scripts/postgres.sh
source "$(dirname "$0")/postgres.sh"

trap stop_postgres EXIT
start_postgres
PATH="$postgres_programs:$PATH" "$@"
