#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"

usage() {
  cat <<'USAGE'
usage: ./build.sh [COMMAND]
  build             write the site and the command to dist/, and print compressed sizes (the default)
                    --no-sizes skips the sizes; --site-only leaves the command out;
                    --quick does both, and also leaves the larger module out
  native [OS/ARCH]  pack the native command into release/, for each system that is named, or for all
  serve [--port N]  build, serve on loopback and rebuild on change
  test              run every check: all of the four below, and the Go tests
    types           generate TypeScript types from the Go ones, and check the TypeScript
    lint            run Biome, golangci-lint and actionlint
    unit [FILE...]  run the *.test.js files under web/src
    e2e [FILE...]   run the tests in web/e2e against dist/ as it is
  bench [PART...]   measure speed and memory against the budgets
  oracle [FLAG...]  compare the engine with real Kyverno; -help lists the options
  record [FLAG...]  record what a real API server and Kyverno answer; -help lists the options
USAGE
}

golangci_lint=github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
actionlint=github.com/rhysd/actionlint/cmd/actionlint@v1.7.12

# Without scripts, because npm ci would run "prepare", which is a build. A linked node_modules is
# managed elsewhere.
install_packages() {
  [[ -L node_modules || node_modules/.package-lock.json -nt package-lock.json ]] ||
    npm ci --include=dev --ignore-scripts --no-audit --no-fund
}

# Prints the path of PACKAGE@VERSION, which is built on first use.
go_tool() {
  local name=${1##*/}
  local folder=$PWD/.cache/tools/$name
  [[ -x $folder/${name%@*} ]] || GOBIN=$folder go install "$1"
  echo "$folder/${name%@*}"
}

install_browser() {
  if [[ ${CHROMIUM:-}$(type -P chromium-headless-shell chromium chromium-browser google-chrome) ]]; then
    return
  elif ((EUID == 0)) && grep -qsx ID=debian /etc/os-release; then
    apt-get update -q
    DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends chromium-headless-shell
  else
    node_modules/.bin/playwright-core install --only-shell chromium
  fi
}

builder() { go run ./web/build "$@"; }

check_types() {
  builder --types
  node_modules/.bin/tsc
  node_modules/.bin/tsc -p web/src/offline/worker
}

lint() {
  local golangci workflows
  golangci=$(go_tool $golangci_lint)
  workflows=$(go_tool $actionlint)
  node_modules/.bin/biome ci --error-on-warnings --colors=off
  "$golangci" run ./...
  # The packages that have files for one platform.
  GOOS=js GOARCH=wasm "$golangci" run ./wasm/... ./cmd/whymatch/internal/{launcher,term}
  GOOS=windows "$golangci" run ./cmd/whymatch/internal/term
  "$workflows" .github/workflows/*.yml
}

unit_tests() {
  # shellcheck disable=SC2046 # no name has a space
  (($#)) || set -- $(find web/src -name '*.test.js')
  builder --bundle-tests .cache/unit "$@"
  node --enable-source-maps --test --test-reporter=spec "${@/#/.cache/unit/}"
}

end_to_end_tests() {
  (($#)) || set -- web/e2e/*.test.js
  install_browser
  node --test --test-reporter=spec --test-concurrency=2 "$@"
}

step() {
  printf '\n== %s (at %d s)\n' "$*" $SECONDS
  "$@"
}

# Each half keeps one core busy.
conformance() {
  local admission status=0
  node "$1" "${1%/*}"/admission/*.jsonl* &
  admission=$!
  node "$1" || status=$?
  wait $admission && return $status
}

all_tests() {
  local cases=../shared/conformance/run.mjs
  step builder --no-sizes
  step check_types
  step lint
  step go test -vet=off ./... # golangci-lint has run vet
  step unit_tests
  if [[ -f $cases ]]; then
    step conformance $cases
  fi
  step end_to_end_tests
  echo "Every check passed, in $SECONDS s."
}

bench() {
  install_browser
  builder
  node web/bench/main.js "$@"
}

# Kyverno's answers are kept for as long as the oracle's sources stay the same.
oracle() {
  local folder=$PWD/.cache/oracle sources
  sources=$(cat engine/verify/oracle/go.mod engine/verify/oracle/*.go engine/verify/oracle/data/* | cksum)
  go build -C engine/verify/oracle -o "$folder/oracle" .
  go run ./engine/verify/agreement/check -oracle "$folder/oracle" -cache "$folder/answers-${sources%% *}.jsonl" "$@"
}

record() {
  local kyverno=github.com/kyverno/kyverno folder=$PWD/.cache/record source
  go build -C engine/verify/oracle -o "$folder/kyverno" $kyverno/cmd/kyverno
  go build -o "$folder/record" ./engine/verify/record
  source=$(go list -C engine/verify/oracle -m -f '{{.Dir}}' $kyverno)
  exec "$folder/record" -kyverno "$folder/kyverno" -manifest "$source/config/install-latest-testing.yaml" -folder "$folder/cluster" "$@"
}

command=build
[[ ${1:--} == -* && ${1:-} != --help ]] || { command=$1 && shift; }
case $command in
  build) task=(builder) ;;
  native) task=(builder --native release) ;;
  serve) task=(exec go run ./web/build --serve) ;;
  test) task=(all_tests) ;;
  types) task=(check_types) ;;
  lint) task=(lint) ;;
  unit) task=(unit_tests) ;;
  e2e) task=(end_to_end_tests) ;;
  bench) task=(bench) ;;
  oracle) task=(oracle) ;;
  record) task=(record) ;;
  help | --help) usage && exit ;;
  *) usage >&2 && exit 2 ;;
esac
install_packages
"${task[@]}" "$@"
