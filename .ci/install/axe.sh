#!/usr/bin/env bash
# Deque's axe-core, for the accessibility check in tests/frontends/web/test_accessibility.py.
set -euo pipefail
cd "$(dirname "$0")/../.."
tools="$(mkdir -p .tools && cd .tools && pwd -P)"
scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT

if [ ! -e "$tools/axe.min.js" ]; then
    (cd "$scratch" && npm pack --silent axe-core@4.14 > /dev/null)
    tar -xzf "$scratch"/axe-core-*.tgz -C "$tools" --strip-components 1 package/axe.min.js
fi
