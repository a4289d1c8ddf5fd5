package link

import (
	"math/bits"
	"strings"
	"unicode/utf16"
)

const lzAlphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

// The format is LZW over UTF-16, whose dictionary starts with three commands and no characters.
const (
	lzNarrowCharacter = iota
	lzWideCharacter
	lzEnd
)

// lzPhrase is a stretch of the text so far.
type lzPhrase struct{ start, end int }

// inflateLZ reads what lz-string's compressToBase64 writes. Its ports to Go cannot be stopped while
// they inflate, and a link of 100 KB can hold gigabytes.
func inflateLZ(encoded string) (string, error) {
	if strings.Trim(encoded, lzAlphabet) != "" {
		return "", errAltered
	}
	r := bitReader{encoded: encoded}
	phrases := make([]lzPhrase, lzEnd+1)
	var text []uint16
	var previous lzPhrase
	for len(text) <= maxPayloadSize {
		start := len(text)
		// A code is wide enough to name the phrase that this step is about to add.
		code := r.read(bits.Len(uint(len(phrases))))
		switch {
		case r.ranOut:
			return "", errCutOff
		case code == lzEnd:
			return string(utf16.Decode(text)), nil
		case code == lzNarrowCharacter || code == lzWideCharacter:
			text = append(text, uint16(r.read(8<<code)))
			phrases = append(phrases, lzPhrase{start, start + 1})
		case code < len(phrases):
			text = append(text, text[phrases[code].start:phrases[code].end]...)
		case code == len(phrases) && start > 0:
			text = append(append(text, text[previous.start:previous.end]...), text[previous.start])
		default:
			return "", errAltered
		}
		if start > 0 {
			phrases = append(phrases, lzPhrase{previous.start, start + 1})
		}
		previous = lzPhrase{start, len(text)}
	}
	return "", errTooLarge
}

// bitReader gives numbers lowest bit first, out of characters that are read highest bit first.
type bitReader struct {
	encoded string
	at      int
	ranOut  bool
}

func (r *bitReader) read(width int) (value int) {
	if r.at+width > 6*len(r.encoded) {
		r.ranOut = true
		return 0
	}
	for bit := range width {
		sextet := strings.IndexByte(lzAlphabet, r.encoded[r.at/6])
		value |= (sextet >> (5 - r.at%6) & 1) << bit
		r.at++
	}
	return value
}
