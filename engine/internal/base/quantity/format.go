package quantity

import (
	"math/big"
	"strconv"
	"strings"

	"gopkg.in/inf.v0"
)

// String writes the quantity in Kubernetes' canonical form: whole digits and the largest suffix.
// As in Kubernetes, a power that has no suffix is lost: 1000E is written 1.
func (q Quantity) String() string {
	if q.Sign() == 0 {
		return "0"
	}
	if q.format == binary {
		if text, ok := q.binaryString(); ok {
			return text
		}
	}
	written := q.amount.UnscaledBig().String()
	digits := strings.TrimRight(written, "0")
	power := len(written) - len(digits) - int(q.amount.Scale())
	for ; power%3 != 0; power-- {
		digits += "0"
	}
	if q.format == scientific && power != 0 {
		return digits + "e" + strconv.Itoa(power)
	}
	return digits + suffixAt(decimalSuffixes, (power+finestScale)/3)
}

// binaryString fails for a fraction and for an amount under 1Ki, which are written as decimals.
func (q Quantity) binaryString() (string, bool) {
	whole := new(inf.Dec).Round(q.amount, 0, inf.RoundExact)
	if whole == nil || whole.UnscaledBig().CmpAbs(big.NewInt(1024)) < 0 {
		return "", false
	}
	digits := whole.UnscaledBig()
	power := digits.TrailingZeroBits() / 10
	return digits.Rsh(digits, 10*power).String() + suffixAt(binarySuffixes, int(power)), true
}

func suffixAt(suffixes []string, i int) string {
	if i < 0 || i >= len(suffixes) {
		return ""
	}
	return suffixes[i]
}
