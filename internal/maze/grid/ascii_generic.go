//go:build !amd64 || purego

package grid

func (s *asciiSet) holdsAll(text string) bool { return s.holdsAllGo(text) }
