package library

import (
	"encoding/base64"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
)

// A validator lists what is wrong with a string. It finds as many faults as Kubernetes does, and
// words them in its own way.
type validator func(string) []string

const (
	longestLabel     = 63
	longestSubdomain = 253
	labelPattern     = `[a-z0-9]([a-z0-9-]*[a-z0-9])?`
	namePattern      = `[[:alnum:]]([\w.-]*[[:alnum:]])?`
	nameRule         = "letters, digits, '-', '_' and '.', with a letter or a digit at each end"
)

var (
	dnsLabel     = shaped(longestLabel, labelPattern, "a lowercase RFC 1123 label has letters, digits and '-', with no '-' at either end")
	dnsSubdomain = shaped(longestSubdomain, labelPattern+`(\.`+labelPattern+`)*`, "a lowercase RFC 1123 subdomain is labels joined by dots")
	serviceLabel = shaped(longestLabel, `[a-z]([a-z0-9-]*[a-z0-9])?`, "a DNS-1035 label is a lowercase DNS label that starts with a letter")
	simpleName   = shaped(longestLabel, namePattern, "a name has "+nameRule)
	isUUID       = matcher(`[[:xdigit:]]{8}(-?[[:xdigit:]]{4}){3}-?[[:xdigit:]]{12}`)
	isClockTime  = matcher(`([01]\d|2[0-3])(:[0-5]\d){2}(.\d+)?(z|[+-]\d\d:\d\d)`)
)

var validators = map[string]validator{
	"dns1123Label":           dnsLabel,
	"dns1123Subdomain":       dnsSubdomain,
	"dns1035Label":           serviceLabel,
	"dns1123LabelPrefix":     asPrefix(dnsLabel),
	"dns1123SubdomainPrefix": asPrefix(dnsSubdomain),
	"dns1035LabelPrefix":     asPrefix(serviceLabel),
	"qualifiedName":          qualifiedName,
	"labelValue":             shaped(longestLabel, `(`+namePattern+`)?`, "a label's value is empty or has "+nameRule),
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
			if faults := validators[namedFormat.of(args[0])](text.of(args[1])); faults != nil {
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
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:` + pattern + `)$`) })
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

func shaped(longest int, pattern, fault string) validator {
	shape := passing(matcher(pattern), fault)
	return func(s string) []string {
		if len(s) > longest {
			return append([]string{fmt.Sprintf("longer than %d characters", longest)}, shape(s)...)
		}
		return shape(s)
	}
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

func qualifiedName(s string) (faults []string) {
	if prefix, name, prefixed := strings.Cut(s, "/"); prefixed {
		if strings.Contains(name, "/") {
			return []string{"a qualified name has one '/' at most"}
		}
		s, faults = name, dnsSubdomain(prefix)
	}
	if s == "" {
		faults = append(faults, "the name is empty")
	}
	return append(faults, simpleName(s)...)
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
