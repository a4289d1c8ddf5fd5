package condition

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/show"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/report"
)

// A trap is a comparison that does not do what it seems to. Its note has no text if it is absent.
type trap func(t compared) report.Note

var allTraps = []trap{
	nullKey, millicoresAsMinutes, versionsAsNumbers, notOrdered,
	typesDiffer, numbersInLists, wildcardInKey, wildcardAgainstQuantity,
	commasAreNoList, valueIsNoList, largeNumber,
}

// compared is a comparison that has been made, with the places of its sides.
type compared struct {
	*comparison
	finding
	keySide, valueSide *side
}

func traps(c *comparison, f finding, key, value *side) []report.Note {
	for _, find := range allTraps {
		if note := find(compared{c, f, key, value}); note.Text != "" {
			note.At = note.At.Or(value.node.Range())
			return []report.Note{note}
		}
	}
	return nil
}

func (t compared) isEquality() bool {
	return strings.HasPrefix(strings.TrimPrefix(t.operator.Name, "Not"), "Equal")
}

// differs reports whether the operator found the key unequal to the value, or outside it.
func (t compared) differs() bool { return t.holds == t.operator.Negative }

// replaceValue offers another value, if the one that is there has no variable.
func (t compared) replaceValue(value any) []report.Fix {
	if len(t.valueSide.steps) > 0 {
		return nil
	}
	return report.Fixes("Write", show.Quote(value), edit.Replace(t.valueSide.node, value))
}

func millicoresAsMinutes(t compared) report.Note {
	if t.reading != asDurations || strings.HasPrefix(t.operator.Name, "Duration") || isText(t.key) == isText(t.value) {
		return report.Note{}
	}
	text, number := t.key, t.value
	if isText(t.value) {
		text, number = number, text
	}
	amount, isMilli := strings.CutSuffix(text.(string), "m")
	if _, isNumber := readNumber(amount); !isMilli || !isNumber {
		return report.Note{}
	}
	note := report.Note{Code: "millicores-as-minutes", Text: fmt.Sprintf(
		"Beside a bare number, Kyverno reads %s as %s minutes and %s as seconds. To compare quantities, both sides must be strings.",
		show.Quote(text), amount, show.Quote(number))}
	if isText(t.key) {
		note.Fixes = t.replaceValue(show.Value(number))
	}
	return note
}

// versionsAsNumbers looks for two-part versions whose second parts differ in length: 1.10 and 1.9.
func versionsAsNumbers(t compared) report.Note {
	if t.reading != asNumbers {
		return report.Note{}
	}
	keyMajor, keyMinor, _ := strings.Cut(plainly(t.key), ".")
	valueMajor, valueMinor, _ := strings.Cut(plainly(t.value), ".")
	if keyMajor != valueMajor || keyMajor == "0" || keyMinor == "" || valueMinor == "" || len(keyMinor) == len(valueMinor) {
		return report.Note{}
	}
	return report.Note{Code: "versions-as-numbers", Text: "With two parts these are decimal numbers, in which `1.10` is `1.1`. Kyverno compares versions only when they have three parts."}
}

func typesDiffer(t compared) report.Note {
	if !t.isEquality() || !t.differs() || isText(t.key) == isText(t.value) || !isScalar(t.key) || !isScalar(t.value) || plainly(t.key) != plainly(t.value) {
		return report.Note{}
	}
	note := report.Note{Code: "types-differ", Fixes: t.replaceValue(t.key)}
	note.Text = "The key is " + jmespath.Describe(t.key) + " and the value is " + jmespath.Describe(t.value) + ", and these are never equal."
	if _, isNumber := asNumber(t.value); isNumber {
		note.Text += " Only the other way round would Kyverno convert. Labels and annotations are always strings."
	}
	return note
}

// plainly writes a scalar without the quotes that tell its type.
func plainly(value any) string {
	if text, ok := value.(string); ok {
		return text
	}
	return show.Value(value)
}

func wildcardInKey(t compared) report.Note {
	key, _ := t.key.(string)
	value, valueIsText := t.value.(string)
	if !t.isEquality() || !t.differs() || !valueIsText || !kube.HasWildcard(key) || len(t.keySide.steps) > 0 {
		return report.Note{}
	}
	if matches, _ := t.budget.Wildcard(key, value); !matches {
		return report.Note{}
	}
	note := report.Note{Code: "wildcard-in-key", At: t.keySide.node.Range()}
	note.Text = "A wildcard works in `value`, not in `key`. The other way round, " + report.Code(key) + " would match " + report.Code(value) + "."
	if a, b := t.keySide.node, t.valueSide.node; a.IsWritten() && b.IsWritten() && !strings.Contains(a.Written()+b.Written(), "\n") {
		note.Fixes = report.Fixes("Swap", "the key and the value", []report.Edit{{Range: a.Range(), Text: b.Written()}, {Range: b.Range(), Text: a.Written()}})
	}
	return note
}

func wildcardAgainstQuantity(t compared) report.Note {
	key, _ := t.key.(string)
	value, _ := t.value.(string)
	if !t.isEquality() || !t.differs() || !isText(t.key) || !kube.HasWildcard(value) {
		return report.Note{}
	}
	if matches, _ := t.budget.Wildcard(value, key); !matches {
		return report.Note{}
	}
	return report.Note{Code: "wildcard-against-quantity", Text: "Kyverno reads the key " + show.Quote(key) +
		" as a quantity, and never matches a quantity against a wildcard. " + choose(t.operator.Negative, "`AllNotIn`", "`AnyIn`") + " would."}
}

func commasAreNoList(t compared) report.Note {
	value, _ := t.value.(string)
	if !strings.HasSuffix(t.operator.Name, "In") || t.relation == "is in" || !strings.Contains(value, ",") || !isScalar(t.key) || strings.HasPrefix(value, "[") {
		return report.Note{}
	}
	items := strings.Split(value, ",")
	for i := range items {
		items[i] = strings.TrimSpace(items[i])
	}
	if !slices.Contains(items, plainly(t.key)) {
		return report.Note{}
	}
	return report.Note{Code: "commas-are-no-list", Fixes: t.replaceValue(jmespath.List(items)), Text: report.Code(value) +
		" is one string, not a list. Write a YAML list or a JSON array, or use `split`."}
}

func valueIsNoList(t compared) report.Note {
	if t.finding != unusable || !isScalar(t.value) || !isScalar(t.key) {
		return report.Note{}
	}
	return report.Note{Code: "value-is-no-list", Fixes: t.replaceValue([]any{t.value}), Text: report.Code(t.written) + " cannot use " +
		jmespath.Describe(t.value) + " as a list, so the condition is false. Put it in brackets."}
}

func largeNumber(t compared) report.Note {
	items, _ := t.value.([]any)
	if t.relation != "is not in" || !slices.ContainsFunc(items, func(item any) bool { return isScalar(item) && plainly(item) == plainly(t.key) }) {
		return report.Note{}
	}
	return report.Note{Code: "large-number", Text: "Kyverno compares items as text, and writes a number of a million or more with an exponent, as in `1e+06`, unless it stands in a written list. `Equals` compares numbers."}
}

func nullKey(t compared) report.Note {
	if t.key != nil {
		return report.Note{}
	}
	return report.Note{Code: "null-key", At: t.keySide.node.Range(), Text: "When the key is null every operator is false, even `NotEquals` and `AllNotIn`. Give it a default with `||`."}
}

func numbersInLists(t compared) report.Note {
	if !t.isEquality() || !t.differs() || isScalar(t.key) || t.key == nil || !reflect.DeepEqual(asFloats(t.key), asFloats(t.value)) {
		return report.Note{}
	}
	return report.Note{Code: "numbers-in-lists", Text: "The two look the same, but Kyverno holds a whole number in a written list or map as another type than one from a request. Compare the numbers one by one, or use `AllIn`."}
}

func notOrdered(t compared) report.Note {
	if t.relation != incomparable || t.isEquality() || t.written != t.operator.Name {
		return report.Note{}
	}
	if t.reading == asDurations {
		return report.Note{Code: "not-ordered", Text: "A duration is a number of seconds, or a string such as `90m` whose largest unit is `h`. Anything else makes the condition false."}
	}
	return report.Note{Code: "not-ordered", Text: "Kyverno orders two numbers, two durations, two quantities that are both strings, or two versions such as `1.2.3` with no `v`. Anything else makes the condition false."}
}
