# shellcheck shell=bash
# Functions that find or install PostgreSQL and run a private server. Sourced by test.sh and with_postgres.sh.

postgres_home="$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)/.tools/postgres"

# find_postgres prints the folder of the server's programs, which Debian keeps off the PATH.
find_postgres() {
  local initdb
  for initdb in "$(command -v initdb)" /usr/lib/postgresql/*/bin/initdb "$postgres_home/bin/initdb"; do
    [ -x "$initdb" ] && dirname "$(realpath "$initdb")" && return
  done
  return 1
}

# apt-get is only for root, as in a container: a test run never asks for a password.
install_postgres() {
  local manager
  if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
    echo "Installing PostgreSQL with apt-get" >&2
    { apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends postgresql; } \
      >/dev/null && return
  fi
  for manager in micromamba mamba conda; do
    if command -v "$manager" >/dev/null; then
      echo "Installing PostgreSQL from conda-forge into .tools/postgres" >&2
      "$manager" create --yes --quiet --prefix "$postgres_home" --override-channels --channel conda-forge postgresql >&2 && return
    fi
  done
  return 1
}

# PostgreSQL refuses to run as root.
as_postgres_owner() {
  if [ "$(id -u)" = 0 ]; then
    (cd / && setpriv --reuid nobody --regid "$(id -g nobody)" --clear-groups "$@")
  else
    "$@"
  fi
}

# start_postgres starts an empty server on loopback, and exports the URL of its superuser as ASSAY_TEST_POSTGRES.
start_postgres() {
  local password port settings
  postgres_programs=$(find_postgres || { install_postgres && find_postgres; }) || return
  postgres_folder=$(as_postgres_owner mktemp -d /tmp/assay-postgres.XXXXXX) || return
  # Others on this machine can reach loopback too.
  password=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
  as_postgres_owner tee "$postgres_folder/password" <<<"$password" >/dev/null
  as_postgres_owner "$postgres_programs/initdb" --pgdata "$postgres_folder/data" --username postgres --no-sync \
    --auth scram-sha-256 --pwfile "$postgres_folder/password" --encoding UTF8 --locale C >/dev/null || return
  for _ in 1 2 3; do # the port may be taken
    port=$((20000 + RANDOM % 10000))
    settings="-p $port -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off -c timezone=UTC -c jit=off"
    if as_postgres_owner "$postgres_programs/pg_ctl" start --pgdata "$postgres_folder/data" --silent \
      --log "$postgres_folder/log" --options "$settings" </dev/null; then
      export ASSAY_TEST_POSTGRES="postgres://postgres:$password@127.0.0.1:$port/postgres?sslmode=disable"
      return
    fi
  done
  tail -n 3 "$postgres_folder/log" >&2
  return 1
}

stop_postgres() {
  [ -n "${postgres_folder:-}" ] || return 0
  as_postgres_owner "$postgres_programs/pg_ctl" stop --pgdata "$postgres_folder/data" --silent --mode immediate || true
  rm -rf "$postgres_folder"
  unset postgres_folder ASSAY_TEST_POSTGRES
}
