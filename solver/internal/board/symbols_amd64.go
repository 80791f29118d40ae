//go:build !purego

package board

import "golang.org/x/sys/cpu"

func markSymbols(ground []uint64, rest *[64]uint64, text []byte, stride int, inside uint64, wall, floor byte) (rows uint64) {
	if !cpu.X86.HasAVX2 {
		return markSymbolsGo(ground, rest, text, stride, inside, wall, floor)
	}
	return markSymbolsAVX2(ground, rest, &text[:(len(ground)-1)*stride+64][0], stride, inside, wall, floor)
}

//go:noescape
func markSymbolsAVX2(ground []uint64, rest *[64]uint64, text *byte, stride int, inside uint64, wall, floor byte) (rows uint64)
