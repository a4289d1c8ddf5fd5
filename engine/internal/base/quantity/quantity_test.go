package quantity

import (
	"errors"
	"testing"
)

func parse(t *testing.T, text string) Quantity {
	t.Helper()
	q, err := Parse(text)
	if err != nil {
		t.Fatalf("Parse(%q): %v", text, err)
	}
	return q
}

func TestCanonicalForm(t *testing.T) {
	for text, want := range map[string]string{
		"0.5": "500m", "1000m": "1", "1024Mi": "1Gi", "1.5Gi": "1536Mi", "0.5Ki": "512", "1500": "1500",
		"12e6": "12e6", "1e-10": "1e-9", "-2000k": "-2M", "Mi": "0", "+1.": "1", "0.1n": "1n",
	} {
		if got := parse(t, text).String(); got != want {
			t.Errorf("%s is written %s, want %s", text, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]error{
		"": ErrSyntax, "1K": ErrSyntax, "1 Gi": ErrSyntax, "1.2.3": ErrSyntax, "1e": ErrSyntax, "1h": ErrSyntax, "prod": ErrSyntax,
		"1e100000000": ErrTooLarge, "1e-100000000": ErrTooLarge,
	} {
		if _, err := Parse(text); !errors.Is(err, want) {
			t.Errorf("Parse(%q) gives %v, want %v", text, err, want)
		}
	}
}

func TestOrder(t *testing.T) {
	ascending := []string{"-1e99999", "-1Ki", "-1", "0", "1n", "500m", "1", "1k", "1Ki", "1G", "1Gi", "12e34567"}
	for i, a := range ascending {
		for j, b := range ascending {
			if got := parse(t, a).Cmp(parse(t, b)); got != min(max(i-j, -1), 1) {
				t.Errorf("%s against %s is %d", a, b, got)
			}
		}
	}
}

func TestArithmetic(t *testing.T) {
	for _, c := range []struct {
		a         string
		operation func(Quantity, Quantity) (Quantity, error)
		b, want   string
	}{
		{"1Gi", Quantity.Add, "512Mi", "1536Mi"},
		{"0", Quantity.Add, "1Ki", "1Ki"},
		{"1", Quantity.Sub, "250m", "750m"},
		{"100Mi", Quantity.Mul, "1.5", "150Mi"},
		{"1", Quantity.Quo, "2", "0"},
		{"1000m", Quantity.Quo, "2", "500m"},
	} {
		if got, err := c.operation(parse(t, c.a), parse(t, c.b)); err != nil || got.String() != c.want {
			t.Errorf("%s with %s gives %v, %v; want %s", c.a, c.b, got, err, c.want)
		}
	}
	if _, err := parse(t, "1e99999").Add(parse(t, "1")); !errors.Is(err, ErrTooLarge) {
		t.Errorf("a sum of 100,000 digits gives %v", err)
	}
}
