package board

import "math/bits"

// A Texture says what the ground is like, for the choice of a search.
type Texture struct {
	Open, Joins int  // cells of ground, and pairs of them side by side (but for a few)
	Narrow      bool // it is mostly passages one cell wide
	Bushy       bool // it forks every sixty cells or sooner
}

// Texture is counted when it is first asked for.
func (b *Board) Texture() Texture {
	if b.texture.Open != 0 {
		return b.texture
	}
	open, joins, blocks, forks := 0, 0, 0, 0
	for strips := b.strips; len(strips) > 0; strips = strips[b.stripWords():] {
		above := uint64(0)
		for _, ground := range strips[:b.Height] {
			vertical := ground & above
			open += bits.OnesCount64(ground)
			joins += bits.OnesCount64(vertical) + bits.OnesCount64(ground&(ground>>1))
			blocks += bits.OnesCount64(vertical & (vertical >> 1))              // the corners of open 2×2 blocks
			forks += bits.OnesCount64(vertical & (ground >> 1) & (ground << 1)) // about one in three
			above = ground
		}
	}
	b.texture = Texture{open, joins, 8*blocks < open, 200*forks > open}
	return b.texture
}
