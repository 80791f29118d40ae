//go:build !amd64 || purego

package board

func markSymbols(ground []uint64, rest *[64]uint64, text []byte, stride int, inside uint64, wall, floor byte) (rows uint64) {
	return markSymbolsGo(ground, rest, text, stride, inside, wall, floor)
}
