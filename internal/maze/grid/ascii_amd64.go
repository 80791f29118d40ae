//go:build !purego

package grid

import "golang.org/x/sys/cpu"

func (s *asciiSet) holdsAll(text string) bool {
	if !cpu.X86.HasAVX2 || len(text) < 32 {
		return s.holdsAllGo(text)
	}
	return holdsAllAVX2(s, text)
}

//go:noescape
func holdsAllAVX2(set *asciiSet, text string) bool
