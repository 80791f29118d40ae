"""Puts the binary in a wheel, and its source in an sdist.

Go builds the binary for the platform of GOOS and GOARCH. deploy/release.sh names one
that it has built as RELEASE_BINARY, and its version as RELEASE_VERSION.
"""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface

HERE = Path(__file__).resolve().parent
MODULE = HERE if (HERE / "go.mod").exists() else HERE.parent  # an sdist, or a checkout
GO_SOURCE = ["LICENSE", "go.mod", "go.sum", "client", "cmd", "internal", "migrations", "solver", "store", "worker"]

# The binary is static, so any libc will do. Go 1.26 needs macOS 12.
PLATFORMS = {
    "linux amd64": "manylinux2014_x86_64.musllinux_1_1_x86_64",
    "linux arm64": "manylinux2014_aarch64.musllinux_1_1_aarch64",
    "darwin amd64": "macosx_12_0_x86_64",
    "darwin arm64": "macosx_12_0_arm64",
}


def output(*command: str) -> str:
    return subprocess.check_output(command, cwd=MODULE, env={**os.environ, "CGO_ENABLED": "0"}, text=True).strip()


class Metadata(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        name = os.environ.get("RELEASE_VERSION")
        if not name and (MODULE / ".git").exists():
            name = output("git", "describe", "--tags", "--always", "--match=v*")
        is_release = name and re.fullmatch(r"v?\d+(\.\d+)+(-(alpha|beta|rc)\.?\d+)?", name)
        metadata["version"] = name if is_release else f"0+{name or 'unknown'}"


class Build(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = tempfile.TemporaryDirectory()
        files = build_data["force_include_editable" if version == "editable" else "force_include"]
        if self.target_name == "sdist":
            files.update({str(MODULE / name): name for name in GO_SOURCE})
            return

        if not shutil.which("go"):
            raise RuntimeError("building mazeq needs Go 1.26 on PATH; a release's wheel needs none")
        platform = " ".join(output("go", "env", "GOOS", "GOARCH").split())
        if platform not in PLATFORMS:
            raise RuntimeError(f"mazeq is for {', '.join(PLATFORMS)}, not for {platform}")
        binary = os.environ.get("RELEASE_BINARY")
        if not binary:
            binary = f"{self.scratch.name}/mazeq"
            output("go", "build", "-trimpath", "-ldflags=-s -w", "-o", binary, "./cmd/mazeq")

        files[binary] = f"mazeq-{self.metadata.version}.data/scripts/mazeq"
        build_data["extra_metadata"][str(MODULE / "LICENSE")] = "LICENSE"
        build_data.update(tag=f"py3-none-{PLATFORMS[platform]}", pure_python=False)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()
