//go:build !amd64 || purego

package board

func markSymbols(rows []markedRow, text []byte, stride int, wall, floor byte) {
	markSymbolsGo(rows, text, stride, wall, floor)
}
