package quantity

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/inf.v0"
)

const (
	finestScale = 9  // nothing is smaller than a nano-unit
	int64Digits = 18 // decimal digits that always fit an int64
)

// Suffixes by power: of 1000 starting at nano, and of 1024 starting at one.
var (
	decimalSuffixes = []string{"n", "u", "m", "", "k", "M", "G", "T", "P", "E"}
	binarySuffixes  = []string{"", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"}
)

// spelling is a quantity as it is written.
type spelling struct {
	negative        bool
	whole, fraction string // whole has no leading zeros, but is never empty
	hasDigits       bool
	format          format
	power           int // of ten, or of two in the binary format
}

// Parse reads a quantity as Kubernetes does. The digits may be left out, so "Mi" and "-" are zero.
// Kubernetes: ParseQuantity in k8s.io/apimachinery/pkg/api/resource/quantity.go.
func Parse(text string) (Quantity, error) {
	s, ok := spell(text)
	if !ok {
		return Quantity{}, ErrSyntax
	}
	digits := len(s.whole) + len(s.fraction)
	compact := s.isCompact()
	switch {
	case !compact && !s.hasDigits:
		return Quantity{}, ErrSyntax
	case abs(s.power) > largestExponent, !compact && digits+abs(s.power) > mostDigits:
		return Quantity{}, ErrTooLarge
	}
	q := Quantity{amount: s.magnitude(), format: s.format, compact: compact}
	if !compact {
		q.fit()
	}
	if s.negative {
		q.amount.Neg(q.amount)
	}
	return q, nil
}

func spell(text string) (s spelling, ok bool) {
	rest, negative := strings.CutPrefix(text, "-")
	if !negative {
		rest = strings.TrimPrefix(rest, "+")
	}
	s.negative = negative
	s.whole, rest = cutDigits(rest)
	if after, found := strings.CutPrefix(rest, "."); found {
		s.fraction, rest = cutDigits(after)
	}
	s.hasDigits = s.whole != "" || s.fraction != ""
	s.whole = strings.TrimLeft(s.whole, "0")
	if s.whole == "" {
		s.whole = "0"
	}
	s.format, s.power, ok = readSuffix(rest)
	return s, ok && text != ""
}

func cutDigits(text string) (digits, rest string) {
	rest = strings.TrimLeft(text, "0123456789")
	return text[:len(text)-len(rest)], rest
}

func readSuffix(suffix string) (f format, power int, ok bool) {
	if i := slices.Index(decimalSuffixes, suffix); i >= 0 {
		return decimal, 3*i - finestScale, true
	}
	if i := slices.Index(binarySuffixes, suffix); i >= 0 {
		return binary, 10 * i, true
	}
	if suffix[0] != 'e' && suffix[0] != 'E' {
		return 0, 0, false
	}
	exponent, err := strconv.ParseInt(suffix[1:], 10, 64)
	return scientific, int(int32(exponent)), err == nil // Kubernetes lets the exponent wrap around
}

// isCompact reports whether Kubernetes keeps the digits in an int64, at the scale they are written in.
func (s spelling) isCompact() bool {
	if s.format == binary {
		return s.fraction == "" && len(s.whole)+3*s.power/10 <= 14
	}
	return len(s.whole)+len(s.fraction) <= int64Digits && len(s.fraction)-s.power <= finestScale
}

func (s spelling) magnitude() *inf.Dec {
	digits, _ := new(big.Int).SetString(s.whole+s.fraction, 10)
	if s.format == binary {
		return inf.NewDecBig(digits.Lsh(digits, uint(s.power)), inf.Scale(len(s.fraction)))
	}
	return inf.NewDecBig(digits, inf.Scale(len(s.fraction)-s.power))
}

// fit rounds a positive amount up to nano-units, and keeps a binary one within its format's range.
func (q *Quantity) fit() {
	if q.amount.Sign() == 0 {
		return
	}
	q.amount.Round(q.amount, finestScale, inf.RoundUp)
	if q.format != binary {
		return
	}
	if largest := inf.NewDec(math.MaxInt64, 0); q.amount.Cmp(largest) > 0 {
		q.amount = largest
	} else if q.amount.Cmp(inf.NewDec(1, 0)) < 0 {
		q.format = decimal
	}
}

func abs(n int) int { return max(n, -n) }
