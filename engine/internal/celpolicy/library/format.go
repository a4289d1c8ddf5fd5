package library

import (
	"k8s.io/apimachinery/pkg/api/validate/content"

	"whymatch/engine/internal/base/lazy"

	"encoding/base64"
	"strings"
	"time"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
)

// A validator lists what is wrong with a string. It finds as many faults as Kubernetes does.
type validator func(string) []string

var (
	isServiceLabel = matcher(`[a-z]([a-z0-9-]*[a-z0-9])?`)
	isUUID         = matcher(`[[:xdigit:]]{8}(-?[[:xdigit:]]{4}){3}-?[[:xdigit:]]{12}`)
	isClockTime    = matcher(`([01]\d|2[0-3])(:[0-5]\d){2}(.\d+)?(z|[+-]\d\d:\d\d)`)
)

var validators = map[string]validator{
	"dns1123Label":           content.IsDNS1123Label,
	"dns1123Subdomain":       content.IsDNS1123Subdomain,
	"dns1035Label":           serviceLabel,
	"dns1123LabelPrefix":     asPrefix(content.IsDNS1123Label),
	"dns1123SubdomainPrefix": asPrefix(content.IsDNS1123Subdomain),
	"dns1035LabelPrefix":     asPrefix(serviceLabel),
	"qualifiedName":          content.IsLabelKey,
	"labelValue":             content.IsLabelValue,
	"uri":                    passing(isURL, "invalid URI"),
	"uuid":                   passing(isUUID, "invalid UUID"),
	"byte":                   passing(isBase64, "invalid base64"),
	"date":                   passing(isDate, "invalid date"),
	"datetime":               passing(isDateTime, "invalid datetime"),
}

var namedFormat = opaqueSort(cel.ObjectType("kubernetes.NamedFormat"), same[string])

func formats() Library {
	library := Library{
		global("format.named", cel.OptionalType(namedFormat.Type), func(args ...ref.Val) ref.Val {
			if name := text.of(args[0]); validators[name] != nil {
				return types.OptionalOf(namedFormat.wrap(name))
			}
			return types.OptionalNone
		}, cel.StringType),
		member("validate", cel.OptionalType(texts), func(args ...ref.Val) ref.Val {
			if faults := validators[namedFormat.of(args[0])](text.of(args[1])); len(faults) > 0 {
				return types.OptionalOf(anything.wrap(faults))
			}
			return types.OptionalNone
		}, namedFormat.Type, cel.StringType),
	}
	for name := range validators {
		library = append(library, global("format."+name, namedFormat.Type, func(...ref.Val) ref.Val { return namedFormat.wrap(name) }))
	}
	return library
}

func matcher(pattern string) func(string) bool {
	compiled := lazy.Regexp(`^(?:` + pattern + `)$`)
	return func(s string) bool { return compiled().MatchString(s) }
}

func passing(test func(string) bool, fault string) validator {
	return func(s string) []string {
		if test(s) {
			return nil
		}
		return []string{fault}
	}
}

func serviceLabel(s string) []string {
	const longest = 63
	faults := passing(isServiceLabel, "a DNS-1035 label is a lowercase DNS label that starts with a letter")(s)
	if len(s) > longest {
		return append([]string{content.MaxLenError(longest)}, faults...)
	}
	return faults
}

// asPrefix allows the final dash of a generateName. Kubernetes drops the character before it too.
func asPrefix(validate validator) validator {
	return func(s string) []string {
		if stem, dashed := strings.CutSuffix(s, "-"); dashed && stem != "" {
			s = stem[:len(stem)-1] + "a"
		}
		return validate(s)
	}
}

func isBase64(s string) bool {
	_, err := base64.StdEncoding.DecodeString(s)
	return err == nil && s != "" && !strings.ContainsAny(s, "\r\n")
}

func isDate(s string) bool {
	_, err := time.Parse(time.DateOnly, s)
	return err == nil
}

// Kubernetes ignores whatever follows a second "t".
func isDateTime(s string) bool {
	date, rest, _ := strings.Cut(strings.ToLower(s), "t")
	clock, _, _ := strings.Cut(rest, "t")
	return isDate(date) && isClockTime(clock)
}
