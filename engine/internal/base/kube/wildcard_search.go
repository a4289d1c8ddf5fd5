package kube

import (
	"math/bits"
	"math/rand/v2"
	"unicode/utf8"
)

// The transform needs a prime whose group has a subgroup for each power of two up to twice a text's length.
const (
	prime     = 15<<27 + 1
	generator = 31
)

// cutThroughRepetitive is cutThrough for a long part that nearly fits at many places, where trying
// each would take quadratic time. It compares a weighted sum of the part's characters, in which
// a ? weighs nothing, with the same sum at every place. One convolution gives all those sums.
func (m *Matcher) cutThroughRepetitive(text string, part []rune) (rest string, found bool) {
	size := 2 << bits.Len(uint(len(part)))
	weights, wanted := weigh(part, size)
	sums := make([]uint32, size)
	for text != "" {
		m.Steps += 2 * size * bits.Len(uint(size))
		convolve(sums, weights, text)
		for i := 0; i <= size-len(part) && text != ""; i++ {
			if sums[(size-i)%size] == wanted {
				rest, found = m.cutPrefix(text, string(part))
				if found {
					return rest, true
				}
			}
			_, width := utf8.DecodeRuneInString(text)
			text = text[width:]
		}
	}
	return "", false
}

// weigh returns the transformed weights, and the sum that convolve gives where the part fits.
func weigh(part []rune, size int) (weights []uint32, sum uint32) {
	dice := rand.New(rand.NewPCG(1, 1))
	weights = make([]uint32, size)
	for i, character := range part {
		if character != '?' {
			weight := dice.Uint32N(prime)
			weights[(size-i)%size] = weight
			sum = (sum + times(weight, uint32(character))) % prime
		}
	}
	transform(weights)
	return weights, times(sum, uint32(size))
}

// convolve fills sums from the start of text. The second transform stands in for the inverse one,
// so the sums come out backwards, and multiplied by their number.
func convolve(sums, weights []uint32, text string) {
	for i := range sums {
		character, width := utf8.DecodeRuneInString(text)
		sums[i] = uint32(character)
		text = text[width:]
	}
	transform(sums)
	for i := range sums {
		sums[i] = times(sums[i], weights[i])
	}
	transform(sums)
}

// transform is the fast Fourier transform modulo prime. The number of values is a power of two.
func transform(values []uint32) {
	shift := bits.LeadingZeros32(uint32(len(values))) + 1
	for i := range values {
		if j := int(bits.Reverse32(uint32(i)) >> shift); i < j {
			values[i], values[j] = values[j], values[i]
		}
	}
	for half := 1; half < len(values); half *= 2 {
		root := power(generator, (prime-1)/(2*half))
		for start := 0; start < len(values); start += 2 * half {
			factor := uint32(1)
			for i := start; i < start+half; i++ {
				odd := times(values[i+half], factor)
				values[i+half] = (values[i] + prime - odd) % prime
				values[i] = (values[i] + odd) % prime
				factor = times(factor, root)
			}
		}
	}
}

func times(a, b uint32) uint32 { return uint32(uint64(a) * uint64(b) % prime) }

func power(base uint32, exponent int) uint32 {
	result := uint32(1)
	for ; exponent > 0; exponent /= 2 {
		if exponent%2 == 1 {
			result = times(result, base)
		}
		base = times(base, base)
	}
	return result
}
