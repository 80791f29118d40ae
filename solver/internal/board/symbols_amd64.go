//go:build !purego

package board

import "golang.org/x/sys/cpu"

func markSymbols(rows []markedRow, text []byte, stride int, wall, floor byte) {
	if !cpu.X86.HasAVX2 {
		markSymbolsGo(rows, text, stride, wall, floor)
		return
	}
	markSymbolsAVX2(rows, &text[:(len(rows)-1)*stride+64][0], stride, wall, floor)
}

//go:noescape
func markSymbolsAVX2(rows []markedRow, text *byte, stride int, wall, floor byte)
