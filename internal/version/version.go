// Package version knows which mazeq this is.
package version

import "runtime/debug"

const module = "github.com/mazeq/mazeq"

// release is set by the linker when a release is built.
var release string

// Get returns the version of mazeq, also inside another program.
func Get() string {
	info, ok := debug.ReadBuildInfo()
	if !ok || release != "" {
		return release
	}
	for _, dependency := range info.Deps {
		if dependency.Path == module {
			return dependency.Version
		}
	}
	return info.Main.Version
}
