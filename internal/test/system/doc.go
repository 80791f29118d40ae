// Package system holds the tests that run the real binary against real
// processes: faults, local mode, credentials, stored formats and the manual.
package system
