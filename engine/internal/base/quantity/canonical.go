package quantity

import (
	"strconv"
	"strings"

	"gopkg.in/inf.v0"
)

const milliScale = 3

// Canonical returns a quantity as Kubernetes writes it after reading it.
func Canonical(text string) (string, error) { return canonical(text, finestScale) }

// CanonicalMilli also rounds up to thousandths, as Kubernetes does in a list of resources.
func CanonicalMilli(text string) (string, error) { return canonical(text, milliScale) }

func canonical(text string, scale inf.Scale) (string, error) {
	q, err := Parse(text)
	if err != nil {
		return "", err
	}
	if q.amount.Scale() > scale {
		rounded := new(inf.Dec).Round(q.amount, scale, inf.RoundUp)
		if rounded.Cmp(q.amount) != 0 {
			return Quantity{amount: rounded, format: q.format}.String(), nil
		}
	}
	if s, _ := spell(text); s.looksCanonical() {
		return text, nil
	}
	return q.String(), nil
}

// looksCanonical is true of a spelling that Kubernetes keeps. Its test is loose: 1.125 and +1 pass.
// Kubernetes: ParseQuantity in k8s.io/apimachinery/pkg/api/resource/quantity.go.
func (s spelling) looksCanonical() bool {
	digits := s.whole + s.fraction
	switch {
	case !s.isCompact():
		return false
	case s.format == binary:
		count, _ := strconv.ParseInt(digits, 10, 64) // a compact one fits
		return count%8 != 0
	}
	return (s.power-len(s.fraction))%3 == 0 && digits[0] != '0' && !strings.HasSuffix(digits, "000")
}
