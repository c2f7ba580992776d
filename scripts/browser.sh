# shellcheck shell=bash
# Functions that find or install Chromium and axe-core. Sourced by test.sh and screenshot.sh.

# The headless shell comes first, as it has no user interface to draw, which saves much of the tests' time.
find_browser() {
  local name
  for name in ${ASSAY_TEST_BROWSER:+"$ASSAY_TEST_BROWSER"} chromium-headless-shell chromium chromium-browser google-chrome \
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
    command -v "$name" && return
  done
  return 1
}

# Only as root, as in a container: a test run never asks for a password.
install_browser() {
  [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null || return 1
  echo "Installing Chromium with apt-get" >&2
  apt_install() { DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "$1"; }
  { apt-get update -qq && { apt_install chromium-headless-shell || apt_install chromium; }; } >/dev/null
}

# npm ci starts afresh each time, so it runs only when the lock file is newer than what it installed.
install_axe() {
  local page=server/internal/page
  [ "$page/node_modules/.package-lock.json" -nt "$page/package-lock.json" ] || npm ci --prefix "$page" --ignore-scripts --silent
}
