// Package quantity reads, compares and calculates with Kubernetes quantities such as 500m and 1Gi.
// It stands in for k8s.io/apimachinery's, which is too large to download with a page and has no
// bound on its work.
package quantity

import (
	"cmp"
	"errors"
	"math"
	"math/big"

	"gopkg.in/inf.v0"
)

const (
	largestExponent = 1_000_000 // enough to compare a short commit hash that happens to read 12e34567
	mostDigits      = 2000      // of a number that has to be written out
)

// The errors of this package.
var (
	ErrSyntax   = errors.New("not a quantity")
	ErrTooLarge = errors.New("a quantity has too many digits")
)

type format uint8

const (
	decimal    format = iota // 12M
	binary                   // 12Mi
	scientific               // 12e6
)

// Quantity is an exact amount and the style it is written in. It is never changed once made, and
// its zero value is not usable.
type Quantity struct {
	amount *inf.Dec
	format format
	// compact is set when Kubernetes would hold the digits in an int64.
	compact bool
}

// FromInt returns a whole amount.
func FromInt(n int64) Quantity { return Quantity{amount: inf.NewDec(n, 0), compact: true} }

// WithInt returns a whole amount that is written in the style of q.
func (q Quantity) WithInt(n int64) Quantity {
	q.amount = inf.NewDec(n, 0)
	q.compact = true
	return q
}

// Sign returns -1, 0 or 1.
func (q Quantity) Sign() int { return q.amount.Sign() }

// Cmp returns -1, 0 or 1 as q is less than, equal to or greater than other.
func (q Quantity) Cmp(other Quantity) int {
	if q.Sign() != other.Sign() || q.Sign() == 0 {
		return cmp.Compare(q.Sign(), other.Sign())
	}
	// Amounts this far apart in scale are told apart without writing out their zeros.
	if gap := int(other.amount.Scale() - q.amount.Scale()); abs(gap) > 2*mostDigits {
		return q.Sign() * cmp.Compare(gap, 0)
	}
	return q.amount.Cmp(other.amount)
}

// Int64 returns the amount if Kubernetes counts it as an integer, which 1000m and 1.0 are not.
func (q Quantity) Int64() (int64, bool) {
	if !q.compact || q.amount.Scale() > 0 {
		return 0, false
	}
	if q.Sign() == 0 || -q.amount.Scale() > int64Digits {
		return 0, q.Sign() == 0
	}
	return new(inf.Dec).Round(q.amount, 0, inf.RoundDown).Unscaled()
}

// Float64 approximates the amount with the same rounding errors as Kubernetes.
func (q Quantity) Float64() float64 {
	digits, _ := new(big.Float).SetInt(q.amount.UnscaledBig()).Float64()
	return digits * math.Pow10(int(-q.amount.Scale()))
}

// Add returns q + other, in the style of q unless q is zero.
func (q Quantity) Add(other Quantity) (Quantity, error) {
	if q.Sign() == 0 {
		q.format = other.format
	}
	compact := q.compact && other.compact
	switch {
	case compact && other.Sign() == 0:
		return q, nil
	case compact && q.Sign() == 0:
		return other, nil
	}
	sum, err := q.combine(other, new(inf.Dec).Add)
	sum.compact = err == nil && compact && sum.amount.UnscaledBig().IsInt64()
	return sum, err
}

// Sub returns q - other, in the style of q unless q is zero.
func (q Quantity) Sub(other Quantity) (Quantity, error) {
	other.amount = new(inf.Dec).Neg(other.amount)
	return q.Add(other)
}

// Mul returns q × other, in the style of q.
func (q Quantity) Mul(other Quantity) (Quantity, error) { return q.combine(other, new(inf.Dec).Mul) }

// Quo returns q ÷ other, in the style of q and cut off at the finer of the two scales: 1 ÷ 2 is 0,
// and 1000m ÷ 2 is 500m. Other must not be zero.
func (q Quantity) Quo(other Quantity) (Quantity, error) {
	return q.combine(other, func(a, b *inf.Dec) *inf.Dec {
		return new(inf.Dec).QuoRound(a, b, max(a.Scale(), b.Scale()), inf.RoundDown)
	})
}

func (q Quantity) combine(other Quantity, operation func(a, b *inf.Dec) *inf.Dec) (Quantity, error) {
	if q.digits()+other.digits() > mostDigits {
		return Quantity{}, ErrTooLarge
	}
	return Quantity{amount: operation(q.amount, other.amount), format: q.format}, nil
}

// digits is about how long the amount is when written out.
func (q Quantity) digits() int {
	return q.amount.UnscaledBig().BitLen()/3 + abs(int(q.amount.Scale()))
}
