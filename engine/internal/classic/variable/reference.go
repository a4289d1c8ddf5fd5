package variable

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/report"
)

var (
	escapedReference = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\\$\(.[^ )]*\)`) })
	anchoredKey      = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s*[+<=X^]?\((.+)\)\s*$`) })
)

// references resolves `$(path)`, which names another string of the same value. It is meant for
// patterns, and in a condition it is nearly always a shell's `$(command)` that fails.
type references struct {
	document any
	budget   *jmespath.Budget
}

func (r references) replace(text string, at []string) (any, error) {
	written := text
	for _, m := range FindReferences(written) {
		if err := r.budget.SpendOn([]any{r.document, text}); err != nil {
			return nil, err
		}
		target, found := r.resolve(m.Expression, at)
		if !found || m.Start-m.lead > 1 {
			return nil, jmespath.Errorf(jmespath.Invalid, "Kyverno takes %s for a reference to another field, and finds no string there; `\\$(` is plain text", report.Code(written[m.Start:m.End]))
		}
		text = strings.Replace(text, written[m.lead:m.End], written[m.lead:m.Start]+target, 1)
	}
	for _, escaped := range escapedReference().FindAllString(text, -1) {
		if err := r.budget.SpendBytes(len(text)); err != nil {
			return nil, err
		}
		text = strings.ReplaceAll(text, escaped, escaped[1:])
	}
	return text, nil
}

// resolve keeps a comparison that stands before the path, and with one it also takes a number.
func (r references) resolve(reference string, at []string) (text string, found bool) {
	comparison := ""
	for _, sign := range []string{">=", "<=", ">", "<", "!"} {
		if rest, ok := strings.CutPrefix(reference, sign); ok {
			comparison, reference = sign, rest
			break
		}
	}
	if reference == "" {
		return "", false
	}
	if !path.IsAbs(reference) {
		reference = path.Join(Pointer(at), reference)
	}
	switch target := lookUp(r.document, "", reference).(type) {
	case string:
		return comparison + target, true
	case int64:
		return comparison + strconv.FormatInt(target, 10), comparison != ""
	case float64:
		return fmt.Sprintf("%s%f", comparison, target), comparison != ""
	}
	return "", false
}

// Pointer writes a path as Kyverno does in references and in its messages.
func Pointer(at []string) string {
	var out strings.Builder
	for _, step := range at {
		out.WriteString("/" + strings.ReplaceAll(step, "/", `\/`))
	}
	return out.String()
}

// lookUp finds the scalar at a path. A map's own path gives one of its keys.
func lookUp(value any, here, wanted string) (found any) {
	if !strings.HasPrefix(wanted, here) {
		return nil
	}
	switch value := value.(type) {
	case []any:
		for i := 0; i < len(value) && found == nil; i++ {
			found = lookUp(value[i], here+"/"+strconv.Itoa(i), wanted)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if here == wanted {
				return key
			}
			found = lookUp(value[key], here+Pointer([]string{anchoredKey().ReplaceAllString(key, "$1")}), wanted)
			if found != nil {
				break
			}
		}
	default:
		if here == wanted {
			return value
		}
	}
	return found
}
