#!/bin/sh
# Builds the archives for Linux and macOS on amd64 and arm64, a Python wheel for each, and their checksums.
# It needs Go, and a python3 that has hatchling.
# usage: deploy/release.sh VERSION [FOLDER=dist]
set -eu
version=${1:?usage: deploy/release.sh VERSION [FOLDER]}
python3 -m hatchling --help >/dev/null # now, not after the first build
mkdir -p "${2:-dist}"
out=$(cd "${2:-dist}" && pwd)
cd "$(dirname "$0")/.."
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

for os in linux darwin; do
  for arch in amd64 arm64; do
    name=mazeq_${version}_${os}_${arch}
    mkdir "$stage/$name"
    CGO_ENABLED=0 GOOS=$os GOARCH=$arch \
      go build -trimpath -ldflags "-s -w -X github.com/mazeq/mazeq/internal/version.release=$version" -o "$stage/$name/mazeq" ./cmd/mazeq
    cp -R README.md CHANGELOG.md LICENSE docs examples "$stage/$name"
    tar -czf "$out/$name.tar.gz" -C "$stage" "$name"
    (cd python && GOOS=$os GOARCH=$arch RELEASE_VERSION=$version RELEASE_BINARY=$stage/$name/mazeq python3 -m hatchling build -t wheel -d "$stage")
  done
done
wheels=$(cd "$stage" && echo mazeq-*.whl)
mv "$stage"/*.whl "$out"
cd "$out"
$(command -v sha256sum || echo shasum -a 256) mazeq_"$version"_*.tar.gz $wheels | tee "mazeq_${version}_checksums.txt"
