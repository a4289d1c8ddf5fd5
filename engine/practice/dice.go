package practice

import (
	"cmp"
	"hash/fnv"
	"slices"
	"strconv"

	"whymatch/engine/internal/base/collect"
)

// dice make a drill's choices. Each choice is a hash of the seed and of what the choice is for,
// not the next number of a sequence, so a new kind of choice leaves the old ones as they were.
type dice struct{ seed string }

func (d dice) roll(purpose string) uint64 {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(d.seed + " " + purpose)) // a hash takes every write
	// FNV alone leaves neighbouring seeds alike; this is SplitMix64's finaliser.
	x := hash.Sum64()
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// below returns a number from 0 to n-1.
func (d dice) below(purpose string, n int) int { return int(d.roll(purpose) % uint64(n)) }

// order returns the numbers from 0 to n-1, shuffled.
func (d dice) order(purpose string, n int) []int {
	order := make([]int, n)
	rolls := make([]uint64, n)
	for i := range order {
		order[i] = i
		rolls[i] = d.roll(purpose + " " + strconv.Itoa(i))
	}
	collect.Sort(order, func(a, b int) int { return cmp.Compare(rolls[a], rolls[b]) })
	return order
}

// sample returns count of the numbers from 0 to n-1, shuffled, with needed among them.
func (d dice) sample(purpose string, n, count, needed int) []int {
	chosen := d.order(purpose, n)[:count]
	if !slices.Contains(chosen, needed) {
		chosen[d.below(purpose, count)] = needed
	}
	return chosen
}
